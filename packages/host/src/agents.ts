import { ownCommand } from '@tackle/plumbing'
import { type Context, Service } from 'cordis'
import type { Agent } from './agent/agent.ts'
import { ConfigError } from './errors.ts'
import type { Harness, HarnessOptions, SessionOptions } from './harness.ts'
import { runInScope } from './plugin-scope.ts'

/** A session for a plugin to open. A setting that is left out is that of the plugin's own preset. */
export interface OpenAgentOptions
  extends Pick<HarnessOptions, 'preset' | 'confine' | 'plugins'>,
    Omit<SessionOptions, 'parent' | 'agent'> {
  /** The path of a policy file, or null for none. */
  policy?: string | null | undefined
  /** The agent's id in the policy, or null for none. */
  agent?: string | null | undefined
}

/** Opens a session for a plugin of `harness`. A front end gives one that can load other presets. */
export type AgentOpener = (options: OpenAgentOptions, harness: Harness) => Promise<Agent>

export type OpenAgent = (options: OpenAgentOptions) => Promise<Agent>

/** `ctx.agents`: sessions with no parent, for work that no turn has asked for. */
export class Agents extends Service {
  private readonly openAgent: OpenAgent

  /** @internal */
  constructor(ctx: Context, openAgent: OpenAgent) {
    super(ctx, 'agents')
    this.openAgent = openAgent
  }

  /**
   * Opens a new or a stored session; close it when done. Without `answer`, whatever needs approval is
   * refused. It waits until the preset is ready, so do not await it in `apply`.
   */
  open(options: OpenAgentOptions = {}): Promise<Agent> {
    return runInScope(undefined, () => this.openAgent(options))
  }
}

/** With no front end, nothing keeps track of which files the user has accepted, so none is loaded. */
export const openOnSameHarness: AgentOpener = async (options, harness) => {
  const names = ['preset', 'policy', 'agent', 'confine'] as const
  const other = names.find((name) => options[name] && options[name] !== harness.settings[name])
  if (!other && !options.plugins?.length) return harness.openSession({ ...options, agent: undefined })
  const advice = `Leave the option out, or run the plugin in a chat, the web server or "${ownCommand()} run".`
  throw new ConfigError(`here ctx.agents cannot open a session with its own "${other ?? 'plugins'}". ${advice}`)
}
