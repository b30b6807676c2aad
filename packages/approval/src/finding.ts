import type { Rule } from './rules.ts'
import type { Grant } from './store.ts'

/** What stands in the way of one thing that a call does. `action` follows the words "wants to". */
export type Finding =
  | { kind: 'deny'; action: string; rule: Rule }
  /** Without a `grant`, a yes cannot be remembered. `widerRules` would cover the command and those like it. */
  | { kind: 'ask'; action: string; grant?: Grant; widerRules?: string[]; sensitive?: boolean }
