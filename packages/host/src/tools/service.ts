import { didYouMean } from '@tackle/text'
import { type Context, Service } from 'cordis'
import type { Agent } from '../agent/agent.ts'
import { ConfigError, ToolError } from '../errors.ts'
import { rowOf } from '../preset/row.ts'
import { type Dispose, Registry } from '../registry.ts'
import type { Tool, ToolResult, WireSchema } from './define.ts'
import { ToolEntry } from './entry.ts'
import { type CallRequest, executeCall } from './execute.ts'
import type { Filter, Guard, Presenter, ResultHook, ToolInfo } from './extensions.ts'
import { findMeant } from './names.ts'

/** `ctx.tools`: the registered tools, and the one door through which they are called. */
export class Tools extends Service {
  /** @internal */
  readonly entries = new Registry<ToolEntry>()
  /** @internal */
  readonly absent = new Registry<{ name: string; reason: string }>()
  private readonly filters = new Registry<Filter>()
  private readonly guards = new Registry<Guard>()
  private readonly hooks = new Registry<ResultHook>()
  private readonly presenters = new Registry<Presenter>()
  private readonly whyClosed: () => string | undefined

  /** @internal */
  constructor(ctx: Context, whyClosed: () => string | undefined) {
    super(ctx, 'tools')
    this.whyClosed = whyClosed
  }

  /** Adds a tool. */
  register(tool: Tool): Dispose {
    const entry = new ToolEntry(tool, rowOf(this.ctx))
    // Policies ignore case, so two names that differ only in case could not be told apart.
    const twin = this.entries.items.find((other) => other.wireName.toLowerCase() === entry.wireName.toLowerCase())
    if (twin) {
      const settled = this.entries.contest(this.ctx, entry, twin, 'tool', twin.wireName.toLowerCase())
      if (settled) return settled
      const first = twin.row ? `, first by the row "${twin.row.id}" (${twin.row.where})` : ''
      throw new ConfigError(`the tool "${tool.name}" is registered twice${first}. Rename one, or disable one row.`)
    }
    return this.entries.add(this.ctx, entry)
  }

  /** Says why a tool that this plugin could offer is absent, and what would bring it. `name` may end in `*`. */
  unavailable(name: string, reason: string): Dispose {
    return this.absent.add(this.ctx, { name, reason })
  }

  /** Adds a filter, which decides which tools an agent may call. */
  filter(filter: Filter): Dispose {
    return this.filters.add(this.ctx, filter)
  }

  /** Adds a guard, which decides about each call. */
  guard(guard: Guard): Dispose {
    return this.guards.add(this.ctx, guard)
  }

  /** Adds a result hook. */
  onResult(hook: ResultHook): Dispose {
    return this.hooks.add(this.ctx, hook)
  }

  /** Adds a presenter. */
  present(presenter: Presenter): Dispose {
    return this.presenters.add(this.ctx, presenter)
  }

  /** Every registered tool, hidden or not. */
  all(): Tool[] {
    return this.entries.items.map(({ tool }) => tool)
  }

  /** The tools that the agent may call. */
  permitted(agent: Agent): ToolInfo[] {
    const entries = this.entries.items.filter(({ tool }) => this.whyHidden(tool, agent) === undefined)
    const names = new Set(entries.map(({ tool }) => tool.name))
    return entries.map((entry) => describe(entry, names, this.permittedParts(entry.tool, agent)))
  }

  /** Those of a tool's `parts` that the agent may use. */
  permittedParts(tool: Tool, agent: Agent): string[] {
    return (tool.parts ?? []).filter((part) => this.whyFiltered(tool, agent, part) === undefined)
  }

  /** The tools as the agent's model is told of them. */
  wireSchemas(agent: Agent): WireSchema[] {
    const permitted = this.permitted(agent)
    const plain = permitted.map(({ name, description, parameters }) => ({ name, description, parameters }))
    return this.presenters.items.reduce((advertised, present) => {
      try {
        const shown = present(advertised, permitted, agent)
        if (Array.isArray(shown)) return shown
        throw new Error(`it returned ${shown}. Return the list of tools to show.`)
      } catch (cause) {
        throw new ConfigError(this.presenters.blame(present, 'presenter', cause), { cause })
      }
    }, plain)
  }

  /** Makes a call: checks it, runs it, and logs it in the agent's session. A failure is a result, not a rejection. */
  execute(request: CallRequest): Promise<ToolResult> {
    const pipeline = {
      admit: (name: string, agent: Agent) => this.admit(name, agent),
      guards: this.guards,
      hooks: this.hooks,
    }
    return executeCall(pipeline, request)
  }

  /** @internal */
  find(name: string): ToolEntry | undefined {
    return this.entries.items.find((entry) => entry.tool.name === name || entry.wireName === name)
  }

  /** @internal As `find`, but also by a name that a model has garbled or brought from another harness. */
  findMeant(name: string): ToolEntry | undefined {
    return this.find(name) ?? (this.whyAbsent(name) ? undefined : findMeant(name, this.entries.items))
  }

  /** @internal */
  whyAbsent(name: string): string | undefined {
    const fits = (pattern: string) => (pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern)
    return this.absent.items.find((tool) => fits(tool.name))?.reason
  }

  /** Why the filters keep a tool, or one of its parts, from the agent. The tool need not be registered here. */
  whyHidden(tool: Tool, agent: Agent, part?: string): string | undefined {
    if (part !== undefined || !tool.parts?.length) return this.whyFiltered(tool, agent, part)
    const reasons = new Set(tool.parts.map((each) => this.whyFiltered(tool, agent, each)))
    return reasons.has(undefined) ? undefined : [...reasons].join(', and ')
  }

  private whyFiltered(tool: Tool, agent: Agent, part: string | undefined): string | undefined {
    for (const filter of this.filters.items) {
      try {
        const reason = filter(tool, agent, part)
        if (typeof reason === 'string') return reason
        if (reason !== undefined)
          throw new Error(`it returned ${reason}. Return a reason to hide a tool, else undefined.`)
      } catch (error) {
        return this.filters.blame(filter, 'filter', error)
      }
    }
    const inherited = agent.parent && this.whyFiltered(tool, agent.parent, part)
    return inherited === undefined ? undefined : `the parent agent may not use it: ${inherited}`
  }

  private admit(name: string, agent: Agent): ToolEntry {
    const closed = this.whyClosed()
    if (closed) throw new ToolError('denied', `No tool can run: ${closed}. Tell the user.`)
    const entry = this.findMeant(name)
    if (!entry) {
      const reason = this.whyAbsent(name)
      if (reason) throw new ToolError('unknown_tool', `${name} is not available: ${reason}`)
      const known = this.permitted(agent).map((tool) => tool.name)
      throw new ToolError('unknown_tool', `There is no tool "${name}". ${didYouMean(name, known)}`)
    }
    const hidden = this.whyHidden(entry.tool, agent)
    if (hidden !== undefined) throw new ToolError('denied', `${name} is not permitted: ${hidden}`)
    return entry
  }
}

export function describe(entry: ToolEntry, names: ReadonlySet<string>, parts: readonly string[]): ToolInfo {
  const { tool } = entry
  return {
    tool,
    name: entry.wireName,
    description: typeof tool.description === 'string' ? tool.description : tool.description(names, parts),
    parameters: entry.wireParameters,
    inputSchema: () => entry.input.json(),
    outputSchema: () => entry.output?.json(),
  }
}
