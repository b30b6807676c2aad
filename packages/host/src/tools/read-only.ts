import type { Access } from './define.ts'
import type { GuardedCall } from './extensions.ts'

/** What keeps a call from being read-only, in words that follow the tool's name; undefined if nothing does. */
export function effectOf(access: Access | undefined): string | undefined {
  if (!access) return 'does not declare what it touches (with `access` or `readOnly: true`)'
  if (access.write?.length) return 'writes files'
  if (access.command !== undefined) return 'runs a command'
  return access.opaque ? 'may change anything' : undefined
}

/** It is no plugin's guard, so that no reload and no change of preset can lift it. */
export function whyNotWhilePlanning({ name, access, agent }: GuardedCall): string | undefined {
  const effect = agent.isPlanning && effectOf(access)
  if (!effect) return undefined
  return `Nothing may change until the user accepts a plan, and ${name} ${effect}. Put this step in the plan.`
}
