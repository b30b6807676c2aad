import type * as z from 'zod'
import type { Agent } from '../agent/agent.ts'
import type { ErrorCode } from '../errors.ts'
import type { Content } from '../messages.ts'
import type { ShortForm } from './short-form.ts'
import type { View } from './view.ts'

/** A JSON Schema. */
export type JsonSchema = { [keyword: string]: unknown }

/** A zod shape (`{}` for no arguments), or a JSON Schema in its place. */
export type Parameters = z.ZodRawShape | JsonSchema

type ArgumentsOf<P> = P extends z.ZodRawShape ? z.output<z.ZodObject<P>> : Record<string, unknown>

/** What one call needs, for approval and read-only mode. `{}` means that it touches nothing. */
export interface Access {
  /** Files or folders that it reads, as the model gave them. */
  read?: string[]
  /** Files that it creates, changes or removes. */
  write?: string[]
  /** A shell command that it runs. */
  command?: string
  /** The command runs inside a sandbox. */
  sandboxed?: boolean
  /** A URL that it fetches. */
  url?: string
  /** It has effects that cannot be listed, as another program's tool has. */
  opaque?: boolean
}

/** What a running tool is given beside its arguments. */
export interface Execution {
  /** The id of this call in the session. */
  id: string
  agent: Agent
  /** Aborted on a timeout or a cancel. */
  signal: AbortSignal
  /** The most text that the result may hold; a tool that pages can stop short of it and say how to go on. */
  maxResultBytes: number
  /** Streams output to the front ends. It is not stored, and the model does not see it. */
  progress(text: string): void
  /** Puts access that could not be declared beforehand, such as a redirect's, to the guards. Throws on a refusal. */
  authorize(access: Access): Promise<void>
  /** Calls another tool with this agent's authority. The call is checked and logged like any other. */
  call(name: string, args: unknown, options?: { signal?: AbortSignal }): Promise<ToolResult>
}

/** A tool. Write one with `defineTool`, which types `args` and `value` from the schemas. */
export interface Tool<Args = unknown, Value = unknown, P extends Parameters = Parameters> {
  name: string
  /** The model's manual. As a function it gets the tools that the agent may call, and its `parts` of this one. */
  description: string | ((tools: ReadonlySet<string>, parts?: readonly string[]) => string)
  parameters: P
  /** Policy groups that the tool joins or founds, without the `group:` prefix. */
  groups?: string[]
  /** Other names by which a policy or a model may refer to the tool. */
  aliases?: string[]
  /**
   * Names that a policy can keep or remove one by one, such as the services that the tool reaches. With none left
   * the tool is hidden. `execute` must refuse what `ctx.tools.permittedParts` does not give.
   */
  parts?: string[]
  /** Its results are instructions, which outlast compaction. */
  keepResult?: boolean
  /** Other names that a model may give an argument, such as `{ path: ['file_path'] }`. It is not told of them. */
  argumentAliases?: Record<string, string[]>
  /** No call changes anything. It stands in for `access` in read-only mode. */
  readOnly?: boolean
  /** The tool has no power but to call others through `exec.call`, so an allow list need not name it. */
  gateway?: boolean
  /** What a call needs. A tool without it runs unasked, except in read-only mode, which refuses it. */
  access?(args: Args, agent: Agent): Access
  /** Whether a call may run beside its neighbours. Default: false. */
  isConcurrencySafe?(args: Args): boolean
  /** Whether a call waited on work that is still running. Repeating such a call is no loop. */
  isWaiting?(args: Args, value: Value): boolean
  /** Default: two minutes; `Infinity` for none. Time spent waiting for the user does not count. */
  timeoutMs?: number
  /** Without it, the model gets a string as it is and any other value as JSON. */
  output?: {
    schema?: z.ZodType<Value> | JsonSchema
    render?(args: Args, value: Value): Content[]
  }
  /** What a small model is shown in place of the description and the optional arguments. */
  short?: ShortForm<NoInfer<Value>>
  /** How a front end shows a call. */
  display?: {
    /** One line beside the tool's name. */
    title?(args: Args): string
    /** What the call would do, shown when the user is asked to approve it. It must change nothing. */
    preview?(args: Args, agent: Agent): View | undefined | Promise<View | undefined>
    /** The card for a finished call. */
    view?(args: Args, value: Value): View | undefined
  }
  execute(args: Args, exec: Execution): Value | Promise<Value>
}

/** The one outcome of a call. `content` is what the model gets; `value` is the typed value, uncapped. */
export type ToolResult =
  | { ok: true; value: unknown; content: Content[]; view?: View }
  | { ok: false; error: { code: ErrorCode; message: string }; content: Content[] }

/** A tool as a model is told of it. */
export interface WireSchema {
  name: string
  description: string
  parameters: JsonSchema
}

/** Returns the tool as it is, with `args` and `value` typed from its schemas. */
export function defineTool<P extends Parameters, Value>(tool: Tool<ArgumentsOf<P>, Value, P>): Tool {
  return tool
}
