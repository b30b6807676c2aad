import { type Agent, type Context, textOf } from '@tackle/host'
import { gather } from './outcome.ts'
import type { HookRunner } from './runner.ts'

/** Runs the SessionStart, UserPromptSubmit and Stop hooks. They are for the user's session, not its subagents. */
export function hookTurns(ctx: Context, runner: HookRunner): void {
  const continued = new WeakSet<Agent>()
  const tell = (agent: Agent, text: string) => text && agent.inject(text)

  ctx.on('turn/start', async (agent, signal) => {
    continued.delete(agent)
    const started = agent.session.state('hooks/started', () => new Set<string>())
    if (agent.parent || started.has(ctx.preset.locate())) return
    started.add(ctx.preset.locate())
    const source = agent.session.messages.length > 0 ? 'resume' : 'startup'
    const outcomes = await runner.run('SessionStart', { agent, signal, names: [source], fields: () => ({ source }) })
    if (gather(outcomes, 'block')) agent.warn(`A SessionStart hook says: ${gather(outcomes, 'block')}`)
    tell(agent, gather(outcomes, 'plain', 'context'))
  })

  ctx.on('turn/message', async (agent, message, signal) => {
    if (agent.parent) return
    const outcomes = await runner.run('UserPromptSubmit', {
      agent,
      signal,
      fields: () => ({ prompt: textOf(message) }),
    })
    const refusal = gather(outcomes, 'block', 'halt')
    if (refusal) throw new Error(`A hook withheld the message: ${refusal}`)
    tell(agent, gather(outcomes, 'plain', 'context'))
  })

  ctx.on('turn/ending', async (agent, answer, signal) => {
    if (agent.parent) return undefined
    const fields = () => ({ stop_hook_active: continued.has(agent), last_assistant_message: answer })
    const reason = gather(await runner.run('Stop', { agent, signal, fields }), 'block')
    if (!reason) return undefined
    continued.add(agent)
    return `A hook says that the work is not finished: ${reason}`
  })
}
