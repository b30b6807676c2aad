import type { Agent } from './agent/agent.ts'
import type { Agents } from './agents.ts'
import type { Commands } from './commands.ts'
import type { ModelError } from './errors.ts'
import type { Content } from './messages.ts'
import type { Models } from './models/service.ts'
import type { Preset } from './preset/service.ts'
import type { Prompt } from './prompt.ts'
import type { SessionEvent } from './session/events.ts'
import type { Tools } from './tools/service.ts'

declare module 'cordis' {
  interface Context {
    tools: Tools
    prompt: Prompt
    models: Models
    commands: Commands
    preset: Preset
    agents: Agents
  }

  interface Events {
    /** Every row is active. Throw a `ConfigError` to stop the start. */
    'preset/ready'(): void | Promise<void>
    /** An agent is about to use this preset, newly opened or after a reload. Throw to refuse it. */
    'agent/open'(agent: Agent): void | Promise<void>
    /** A turn has begun, a subagent's too. Throw to fail it. */
    'turn/start'(agent: Agent, signal: AbortSignal): void | Promise<void>
    /** The model is about to get a user message, first or queued. Throw to withhold it and fail the turn. */
    'turn/message'(agent: Agent, message: Content[], signal: AbortSignal): void | Promise<void>
    /** The model has answered. Return what to tell it to make the turn go on, or throw to fail the turn. */
    'turn/ending'(agent: Agent, answer: string, signal: AbortSignal): string | undefined | Promise<string | undefined>
    /** Each event of each session, logged or live, as it happens. */
    'session/event'(agent: Agent, event: SessionEvent): void
    /** A tool asks, with `ctx.bail`, if the agent may pick this skill or subagent. Return a reason to forbid it. */
    'tool/choice'(agent: Agent, tool: string, choice: string): string | undefined
    /** `tackle serve` is up. Do any background work until `signal` aborts. `agent` has the server's policy. */
    serve(agent: Agent, signal: AbortSignal): Promise<void>
    /** Before each request of the loop. A listener may replace the history. */
    'request/before'(agent: Agent, signal: AbortSignal): void | Promise<void>
    /** A request has failed. Resolve to true to have it made again. */
    'request/error'(agent: Agent, error: ModelError, signal: AbortSignal): Promise<boolean>
  }
}

export { Context } from 'cordis'
