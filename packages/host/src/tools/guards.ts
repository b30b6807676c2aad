import { ToolError } from '../errors.ts'
import type { Registry } from '../registry.ts'
import type { Guard, GuardedCall, Verdict } from './extensions.ts'
import { whyNotWhilePlanning } from './read-only.ts'
import type { View } from './view.ts'

/** Runs every guard, asks the user if the strictest verdict says so, and throws unless the call may go ahead. */
export async function passGuards(guards: Registry<Guard>, call: GuardedCall, signal: AbortSignal): Promise<void> {
  const refusal = whyNotWhilePlanning(call)
  if (refusal) throw new ToolError('denied', refusal)
  const verdicts = await Promise.all(guards.items.map((guard) => consult(guards, guard, call)))
  const denials = new Set(verdicts.flatMap((verdict) => (verdict.kind === 'deny' ? verdict.reason : [])))
  if (denials.size > 0) throw new ToolError('denied', [...denials].join('\n'))

  const asks = verdicts.filter((verdict) => verdict.kind === 'ask')
  if (asks.length === 0) return
  const text = asks.map(({ reason }) => reason).join('\n')
  const canRemember = asks.every((ask) => ask.remember)
  const widerRules = canRemember ? asks.flatMap(({ wider }) => wider?.rules ?? []) : []
  const answer = await call.agent.ask(
    {
      text,
      call: { id: call.id, name: call.name, args: call.args },
      view: await preview(call),
      sensitive: asks.some((ask) => ask.sensitive),
      canRemember,
      ...(widerRules.length > 0 && { widerRules }),
    },
    signal,
  )
  if (answer.choice === 'no') {
    const note = answer.note ?? 'The user said no.'
    throw new ToolError('not_approved', `${text}\n${note}\nIt was not run. Do not try another way to the same effect.`)
  }
  if (answer.choice === 'once') return
  const isWider = answer.wider === true && widerRules.length > 0
  for (const ask of asks) await ((isWider && ask.wider) || ask).remember?.(answer.choice)
}

async function consult(guards: Registry<Guard>, guard: Guard, call: GuardedCall): Promise<Verdict> {
  try {
    const verdict = (await guard(call)) ?? { kind: 'allow' }
    if (['allow', 'ask', 'deny'].includes(verdict.kind)) return verdict
    throw new Error(`it returned ${JSON.stringify(verdict)}, not a verdict of kind allow, ask or deny`)
  } catch (error) {
    const reason = error instanceof ToolError ? error.message : guards.blame(guard, 'guard', error)
    return { kind: 'deny', reason }
  }
}

async function preview({ tool, args, agent, access }: GuardedCall): Promise<View | undefined> {
  try {
    const view = await tool.display?.preview?.(args, agent)
    if (view) return view
  } catch {
    // Its error may quote a file that the model has no approval to see. The user still gets the arguments.
  }
  return access?.command === undefined ? undefined : { kind: 'terminal', command: access.command }
}
