import type { Agent } from './agent/agent.ts'
import type { Commands } from './commands.ts'
import type { ModelError } from './errors.ts'
import type { Models } from './models/service.ts'
import type { Preset } from './preset/service.ts'
import type { Prompt } from './prompt.ts'
import type { Tools } from './tools/service.ts'

declare module 'cordis' {
  interface Context {
    tools: Tools
    prompt: Prompt
    models: Models
    commands: Commands
    preset: Preset
  }

  interface Events {
    /** Every row is active. Throw a `ConfigError` to stop the start. */
    'preset/ready'(): void | Promise<void>
    /** An agent is about to use this preset, newly opened or after a reload. Throw to refuse it. */
    'agent/open'(agent: Agent): void | Promise<void>
    /** Before each request of the loop. A listener may replace the history. */
    'request/before'(agent: Agent, signal: AbortSignal): void | Promise<void>
    /** A request has failed. Resolve to true to have it made again. */
    'request/error'(agent: Agent, error: ModelError, signal: AbortSignal): Promise<boolean>
  }
}

export { Context } from 'cordis'
