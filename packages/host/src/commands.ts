import { didYouMean } from '@tackle/text'
import { type Context, Service } from 'cordis'
import type { Agent } from './agent/agent.ts'
import { ConfigError } from './errors.ts'
import type { Content } from './messages.ts'
import { supervise } from './plugin-scope.ts'
import { type Dispose, Registry } from './registry.ts'

/** Text to show, or a `prompt` with which to start a turn. */
export type CommandResult = string | { prompt: string | Content[] }

/** A slash command, typed by the user between turns. The model cannot run it. */
export interface Command {
  /** Without the slash. */
  name: string
  description: string
  /** A hint at what follows the name, such as `FILE`. */
  argument?: string | undefined
  /** Throw to report a failure. */
  run(agent: Agent, argument: string, signal: AbortSignal): CommandResult | Promise<CommandResult>
}

/** `ctx.commands`: the slash commands that plugins add to every front end. */
export class Commands extends Service {
  private readonly commands = new Registry<Command>()

  constructor(ctx: Context) {
    super(ctx, 'commands')
  }

  /** Adds a command. */
  register(command: Command): Dispose {
    const twin = this.list().find(({ name }) => name === command.name)
    if (twin) {
      const settled = this.commands.contest(this.ctx, command, twin, 'command', command.name)
      if (settled) return settled
      throw new ConfigError(`the command /${command.name} is registered twice. Rename one, or disable one row.`)
    }
    return this.commands.add(this.ctx, command)
  }

  /** Every command, in the order of the rows. */
  list(): readonly Command[] {
    return this.commands.items
  }

  /** @internal */
  async run(name: string, agent: Agent, argument: string, signal: AbortSignal): Promise<CommandResult> {
    const command = this.list().find((candidate) => candidate.name === name)
    if (!command) {
      const names = this.list().map((candidate) => candidate.name)
      throw new Error(`There is no command /${name}. ${didYouMean(name, names)}`)
    }
    const scope = { row: this.commands.rowOf(command), agent }
    const result = (await supervise(scope, () => command.run(agent, argument, signal))) ?? ''
    if (typeof result === 'string' || isPrompt(result.prompt)) return result
    const fault = 'it must return a string, or { prompt } with some text.'
    throw new Error(`/${name}: ${this.commands.blame(command, 'command', fault)}`)
  }
}

function isPrompt(prompt: unknown): boolean {
  return typeof prompt === 'string' ? prompt.trim() !== '' : Array.isArray(prompt) && prompt.length > 0
}
