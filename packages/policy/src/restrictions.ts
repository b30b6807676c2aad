import { isObject } from '@tackle/plumbing'
import type * as z from 'zod'

/** Keys of OpenClaw's `tools` that restrict, with what does the same here. */
const EQUIVALENTS: Record<string, string> = {
  exec: 'the allow and deny rules in the config of the "approval" row, or deny: [exec]',
  fs: '--confine, or confine: true in the config of the "workspace" row',
  sandbox: 'the preset "sandboxed" (--preset sandboxed)',
  subagents: 'an entry in agents.list for the subagent, or deny: [sessions_spawn]',
  toolsBySender: 'an entry in agents.list, chosen with --agent',
}

export function whyRefused(key: string): string {
  const problem = 'tackle does not read this restriction, and ignoring it would widen access.'
  return `${problem}\nOur equivalent is ${EQUIVALENTS[key]}. Use that, and remove this key.`
}

/** Runs before a `tools` block is parsed, which would only call these keys unknown. */
export function refuseRestrictions(tools: unknown, check: z.RefinementCtx): unknown {
  for (const [key, input] of Object.entries(isObject(tools) ? tools : {})) {
    if (Object.hasOwn(EQUIVALENTS, key))
      check.addIssue({ code: 'custom', path: [key], input, message: whyRefused(key) })
  }
  return tools
}
