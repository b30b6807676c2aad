import { catalog } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { fileOfPreset, type Settings, type StoredLog } from '@tackle/host/internal'
import { ownCommand } from '@tackle/plumbing'

/** What is asked of a session: by the flags of the launch, or by a plugin. `preset` is a file. */
export type Limits = Partial<Settings>

/**
 * The rule that resuming never widens access: a stored session goes on with no more than it had, and
 * no more than the limits allow. The preset that it gives is a file.
 */
export function settingsToResume(log: StoredLog, limits: Limits): Settings {
  const { header } = log
  const stored = log.lastEvent('settings')
  if (!stored) {
    const problem = `the log of the session ${header.id} has no settings, so its limits are unknown.`
    throw new ConfigError(`${problem} Continue it in a terminal, giving its preset and any restrictions again.`)
  }
  const { policy, agent } = stored
  const preset = fileOfPreset(stored.preset, catalog)
  const refuse = (had: string, wanted: string) => {
    const advice = `Continue it in a terminal of its own: ${ownCommand()} --resume ${header.id}`
    return new ConfigError(`this session ran with ${had}, and here it would have ${wanted}. ${advice}`)
  }

  // Neither of two presets, of two policies, or of two agents in one, is known to be the stricter.
  const isRestricted = limits.policy !== undefined || limits.agent !== undefined
  if (isRestricted && (policy !== limits.policy || agent !== limits.agent)) {
    throw refuse(describe(stored), describe(limits))
  }
  if (limits.preset !== undefined && preset !== limits.preset) throw refuse(preset, limits.preset)
  return { preset, policy, agent, confine: stored.confine || limits.confine }
}

function describe({ policy, agent }: Limits): string {
  const flags = [policy && `--policy ${policy}`, agent && `--agent ${agent}`].filter(Boolean)
  return flags.join(' ') || 'neither --policy nor --agent'
}
