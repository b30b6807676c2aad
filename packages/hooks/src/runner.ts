import type { Agent } from '@tackle/host'
import type { HookEvent } from './config.ts'
import type { Hook } from './hook.ts'
import { type Outcome, readOutcome } from './outcome.ts'
import { runShell } from './shell.ts'

interface Occasion {
  agent: Agent
  signal: AbortSignal | undefined
  /** What matchers are tried on. Without it, every hook of the event runs. */
  names?: string[]
  /** The event's own fields. `matched` is the name as the hook's matcher spells it. */
  fields(matched: string): object
}

export class HookRunner {
  private readonly hooks: Hook[]
  private readonly keyVariables: () => string[]

  constructor(hooks: Hook[], keyVariables: () => string[]) {
    this.hooks = hooks
    this.keyVariables = keyVariables
  }

  has(event: HookEvent, names: string[]): boolean {
    return this.hooks.some((hook) => hook.event === event && hook.matcher.find(names) !== undefined)
  }

  /** Runs the hooks in turn, and does what their outcomes mean for every event. */
  async run(event: HookEvent, { agent, signal, names, fields }: Occasion): Promise<Outcome[]> {
    const outcomes: Outcome[] = []
    for (const { matcher, command, timeout, where } of this.hooks.filter((hook) => hook.event === event)) {
      const matched = names ? matcher.find(names) : ''
      if (matched === undefined) continue
      const { id, cwd } = agent.session.header
      const input = `${JSON.stringify({ hook_event_name: event, session_id: id, cwd, ...fields(matched) })}\n`
      const run = await runShell(command, { agent, signal, input, seconds: timeout, withheld: this.keyVariables() })
      const outcome = readOutcome(run, `The ${event} hook at ${where}`)
      for (const warning of [outcome.failure, outcome.warning]) if (warning) agent.warn(warning)
      if (outcome.halt) agent.stop(`A ${event} hook ended the turn: ${outcome.halt}`)
      outcomes.push(outcome)
    }
    return outcomes
  }
}
