import { ConfigError } from '@tackle/host'
import type { Settings } from '@tackle/host/internal'

/** The restrictions that the server was started with. They hold for every session. */
export type Limits = Omit<Settings, 'preset'>

/** The settings that a stored session continues with: no more access than it had, and no more than the limits allow. */
export function narrow(stored: Settings, limits: Limits): Settings {
  // Neither of two policies, nor of two agents in one, is known to be the stricter.
  const isRestricted = limits.policy !== undefined || limits.agent !== undefined
  if (isRestricted && (stored.policy !== limits.policy || stored.agent !== limits.agent)) {
    throw new ConfigError(
      `this session ran with ${describe(stored)}, and this server has ${describe(limits)}. ` +
        'Continue it in the terminal, or start "tackle web" with the same flags.',
    )
  }
  const { preset, policy, agent, confine } = stored
  return { preset, policy, agent, confine: confine || limits.confine }
}

function describe({ policy, agent }: Limits): string {
  const flags = [policy && `--policy ${policy}`, agent && `--agent ${agent}`].filter(Boolean)
  return flags.join(' ') || 'neither --policy nor --agent'
}
