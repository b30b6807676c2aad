import { ConfigError, type Context } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import { matchesWildcard } from '@tackle/text'
import type * as z from 'zod'
import { normalize } from './names.ts'

/** What does the same here as OpenClaw's keys that restrict by other means than allow and deny. */
const EQUIVALENTS = {
  exec: 'the allow and deny rules in the config of the "approval" row, or deny: [exec]',
  fs: '--confine, or confine: true in the config of the "workspace" row',
  sandbox: 'the preset "sandboxed" (--preset sandboxed)',
  offline: 'network: false in the config of the "sandbox" row',
  toolsBySender: 'an entry in agents.list, chosen with --agent',
}
/** Such keys under `tools`. */
export const RESTRICTING_KEYS = ['exec', 'fs', 'toolsBySender'] as const

/** These reach every session of the folder, whichever agent it belongs to. */
export const REACH_OTHER_SESSIONS = ['sessions_list', 'sessions_history', 'sessions_send']

export type Need = keyof typeof EQUIVALENTS

/** Such a key. It either needs something of the preset, or is enforced by removing tools or choices. */
export interface Restriction {
  key: string
  where: string
  needs?: Need
  removes?: string[]
  /** To remove those takes away more than the key asks for, which the user is told. */
  isStricter?: boolean
  /** All that may be picked within one tool, as normalized names or wildcards. */
  choices?: { tool: string; names: string[] }
}

/** The list that leaves out a skill or a subagent, if one does. */
export function whyNotChosen(restrictions: Restriction[], tool: string, choice: string): string | undefined {
  const list = restrictions.find(
    ({ choices }) => choices?.tool === tool && !choices.names.some((name) => matchesWildcard(name, normalize(choice))),
  )
  return list && `the policy's list "${list.key}" does not include it (${list.where})`
}

/** What the loaded preset enforces by itself. */
export interface Confinement {
  sandbox: boolean
  fs: boolean
  /** The sandbox, if there is one, has no network. */
  offline: boolean
}

/** Neither service is injected, since a preset need not have it. */
export function confinementOf(ctx: Context): Confinement {
  const sandbox: unknown = ctx.get('shellWrapper')
  return {
    sandbox: sandbox !== undefined,
    offline: !(isObject(sandbox) && sandbox.hasNetwork),
    fs: ctx.get('workspace')?.confined === true,
  }
}

/** The error for the first of the restrictions that would be ignored. */
export function findUnmet(restrictions: Restriction[], met: Confinement): ConfigError | undefined {
  for (const { key, where, needs } of restrictions) {
    if (needs === 'sandbox' || needs === 'fs' || needs === 'offline') {
      const problem = `"${key}" is not enforced by this preset, and ignoring it would widen access.`
      if (!met[needs]) return new ConfigError(`${problem}\nIt is met by ${EQUIVALENTS[needs]}.`, { where })
    } else if (needs) return new ConfigError(`"${key}": ${whyRefused(needs)}`, { where })
  }
  return undefined
}

/** Runs before a `tools` block is parsed, which would only call these keys unknown. */
export function refuseRestrictions(tools: unknown, check: z.RefinementCtx): unknown {
  for (const key of RESTRICTING_KEYS) {
    if (!isObject(tools) || !Object.hasOwn(tools, key)) continue
    check.addIssue({ code: 'custom', path: [key], input: tools[key], message: whyRefused(key) })
  }
  return tools
}

function whyRefused(need: Need): string {
  const problem = 'tackle does not read this restriction, and ignoring it would widen access.'
  return `${problem}\nOur equivalent is ${EQUIVALENTS[need]}. Use that, and remove this key.`
}
