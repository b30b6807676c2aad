import { type Agent, type Context, textOf } from '@tackle/host'
import { gather, type HookRunner } from './runner.ts'
import { bounded, runShell } from './shell.ts'

/** How often a failed check sends the model back to work. It has to stay under the host's own bound. */
const MAX_CHECK_RETRIES = 5
const CHECK_SECONDS = 1800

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

/** Lets no turn end well until `command` exits 0. */
export function checkTurns(ctx: Context, command: string): void {
  const answers = new WeakMap<Agent, number>()
  ctx.on('turn/start', (agent) => void answers.delete(agent))
  ctx.on('turn/ending', async (agent, _answer, signal) => {
    if (agent.parent) return undefined
    const retries = answers.get(agent) ?? 0
    answers.set(agent, retries + 1)
    const withheld = ctx.models.keyVariables()
    const { failure, stdout, stderr } = await runShell(command, { agent, signal, withheld, seconds: CHECK_SECONDS })
    if (!failure) return undefined
    const report = [`The check \`${command}\` ${failure}.`, bounded(stdout), bounded(stderr)].filter(Boolean).join('\n')
    if (retries >= MAX_CHECK_RETRIES) throw new Error(`The model has had ${retries} more tries. ${report}`)
    agent.warn(`The check ${failure}, so the model goes on (${retries + 1} of ${MAX_CHECK_RETRIES}).`)
    return `${report}\nThe task is not done until it passes. Mend the cause.`
  })
}
