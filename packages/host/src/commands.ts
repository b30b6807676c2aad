import { type Context, Service } from 'cordis'
import type { Agent } from './agent/agent.ts'
import { ConfigError } from './errors.ts'
import { type Dispose, Registry } from './registry.ts'

/** A slash command, typed by the user between turns. The model cannot run it. */
export interface Command {
  /** Without the slash. */
  name: string
  description: string
  /** Returns the text to show. Throw to report a failure. */
  run(agent: Agent, argument: string, signal: AbortSignal): string | Promise<string>
}

/** `ctx.commands`: the slash commands that plugins add to every front end. */
export class Commands extends Service {
  private readonly commands = new Registry<Command>()

  constructor(ctx: Context) {
    super(ctx, 'commands')
  }

  /** Adds a command. */
  register(command: Command): Dispose {
    if (this.list().some(({ name }) => name === command.name)) {
      throw new ConfigError(`the command /${command.name} is registered twice. Rename one, or disable one row.`)
    }
    return this.commands.add(this.ctx, command)
  }

  /** Every command, in the order of the rows. */
  list(): readonly Command[] {
    return this.commands.items
  }
}
