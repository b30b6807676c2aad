import type { Agent } from '../agent/agent.ts'
import type { Access, Tool, ToolResult, WireSchema } from './define.ts'

/**
 * Hides a tool from an agent by giving the reason, with its `file:line`. One that throws hides the tool.
 * A tool with `parts` is put to it once for each part.
 */
export type Filter = (tool: Tool, agent: Agent, part?: string) => string | undefined

/** A call as the result hooks see it. `args` are the validated ones, if the call got that far. */
export interface ToolCall {
  id: string
  name: string
  args: unknown
  agent: Agent
  /** The call whose tool made this one. */
  parentId?: string | undefined
}

/** A call that is permitted and valid, and has not run yet. */
export interface GuardedCall extends ToolCall {
  tool: Tool
  /** Undefined when the tool declares none. */
  access: Access | undefined
}

/** A guard's view of a call. Of all the verdicts the strictest wins. */
export type Verdict =
  | { kind: 'allow' }
  | { kind: 'deny'; reason: string }
  | {
      kind: 'ask'
      reason: string
      /** The call reaches secrets or the agent's own limits, so no other program may approve it for the user. */
      sensitive?: boolean
      /** Offers "for this session" and "always", and is called when the user picks one. */
      remember?(scope: 'session' | 'always'): void | Promise<void>
      /** Offers rules that cover more than this call. If the user picks them, this `remember` is called instead. */
      wider?: { rules: string[]; remember(scope: 'session' | 'always'): void | Promise<void> }
    }

/** Allows, asks about or denies a call; no verdict allows. One that throws denies. */
export type Guard = (call: GuardedCall) => Verdict | undefined | Promise<Verdict | undefined>

/** Sees every outcome, and may return another in its place. One that throws fails the call. */
export type ResultHook = (
  call: ToolCall,
  result: ToolResult,
) => ToolResult | undefined | Promise<ToolResult | undefined>

/** A permitted tool, with its schemas as JSON Schema. */
export interface ToolInfo extends WireSchema {
  tool: Tool
  /** The schema that arguments are held to. `parameters` leaves out what a model's server may choke on. */
  inputSchema?(): WireSchema['parameters']
  /** The schema of the tool's value, where it has one. */
  outputSchema(): WireSchema['parameters'] | undefined
}

/** Changes what the model is shown. It changes no permission. */
export type Presenter = (advertised: WireSchema[], permitted: readonly ToolInfo[], agent: Agent) => WireSchema[]
