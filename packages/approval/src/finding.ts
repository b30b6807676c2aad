import type { Grant } from './grants.ts'
import type { Rule } from './rules.ts'

/** What stands in the way of one thing that a call does. `action` follows the words "wants to". */
export type Finding =
  | { kind: 'deny'; action: string; rule: Rule }
  /** Without a `grant`, a yes cannot be remembered. */
  | { kind: 'ask'; action: string; grant?: Grant; sensitive?: boolean }
