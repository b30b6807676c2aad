import { type ConfigNode, plainValue } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { nearest } from '@tackle/text'
import { REACH_OTHER_SESSIONS, type Restriction } from '../restrictions.ts'
import { entriesOf, misplaced, unfollowed, type Warn } from './nodes.ts'

const KEYS = ['mode', 'workspaceAccess', 'sessionToolsVisibility', 'docker', 'browser']

/** Under `sandbox.docker`: what tackle's sandbox does in any case. */
const ALWAYS_MET = ['readOnlyRoot', 'capDrop', 'tmpfs']
/** What builds the container or gives it more. Any other key, such as `memory`, is taken to limit commands. */
const CONTAINER_SETUP = [
  'image',
  'containerPrefix',
  'workdir',
  'user',
  'env',
  'setupCommand',
  'gpus',
  'dns',
  'extraHosts',
  'binds',
]

/** Our sandbox can write the working folder, so less access than that is had by removing tools. */
const REMOVED_BY_ACCESS = {
  ro: ['write', 'edit', 'apply_patch', 'group:runtime'],
  none: ['group:fs', 'group:runtime'],
}

type Effect = Omit<Restriction, 'key' | 'where'> | 'met' | 'ignored'

/** What `sandbox` blocks restrict. A later block overrides an earlier one, key by key. */
export function sandboxRestrictions(blocks: (ConfigNode | undefined)[], warn: Warn): Restriction[] {
  const settings = new Map(blocks.flatMap(settingsIn))
  const mode = settings.get('mode')
  // OpenClaw does not read the other keys then either.
  if (!mode || plainValue(mode) === 'off') return []
  const rules = settings.get('tools')
  if (rules) throw misplaced('tools', 'under "tools.sandbox"', rules)

  const restrictions: Restriction[] = []
  const ignored: { key: string; where: string }[] = []
  for (const [path, node] of settings) {
    const effect = effectOf(path, plainValue(node))
    const place = { key: `sandbox.${path}`, where: node.where }
    if (effect === 'ignored') ignored.push(place)
    else if (effect !== 'met') restrictions.push({ ...place, ...effect })
  }
  if (ignored[0]) {
    const keys = ignored.map(({ key }) => key).join(', ')
    const advice = 'To open up tackle\'s, use readOnly and network in the row "sandbox".'
    warn(`${ignored[0].where}: these set up OpenClaw's own sandbox, and are ignored: ${keys}. ${advice}`)
  }
  return restrictions
}

function effectOf(path: string, value: unknown): Effect {
  switch (path) {
    case 'mode':
      return { needs: 'sandbox' }
    case 'workspaceAccess':
      return value === 'rw' ? 'met' : { removes: REMOVED_BY_ACCESS[value === 'ro' ? 'ro' : 'none'], isStricter: true }
    case 'sessionToolsVisibility':
      return value === 'all' ? 'met' : { removes: REACH_OTHER_SESSIONS, isStricter: true }
    case 'browser.allowHostControl':
      // Our browser runs outside the sandbox.
      return value === true ? 'met' : { removes: ['browser'], isStricter: true }
    case 'docker.network':
      // A network of the user's own may lead nowhere, or only to a proxy.
      return value === 'bridge' || value === 'host' ? 'ignored' : { needs: 'offline' }
  }
  const [section, key = ''] = path.split('.')
  if (section !== 'docker' || CONTAINER_SETUP.includes(key) || key.startsWith('dangerously')) return 'ignored'
  return ALWAYS_MET.includes(key) ? 'met' : { removes: ['bash', 'process'], isStricter: true }
}

/** The values of a block by their paths, such as `mode` and `docker.image`. */
function settingsIn(block: ConfigNode | undefined): [path: string, node: ConfigNode][] {
  if (block && block.kind !== 'map' && plainValue(block)) {
    throw new ConfigError('"sandbox" must be a mapping, such as { mode: "all" }.', block)
  }
  const settings = entriesOf(block).flatMap(([key, node]): [string, ConfigNode][] => {
    if (key === '$include') throw unfollowed(key, node)
    const meant = KEYS.includes(key) ? undefined : nearest(key, KEYS)
    if (meant) throw new ConfigError(`unknown key "${key}" under "sandbox". Did you mean "${meant}"?`, node)
    if (key !== 'docker' && key !== 'browser') return [[key, node]]
    return entriesOf(node).map(([inner, child]) => [`${key}.${inner}`, child])
  })
  return settings.filter(([, node]) => plainValue(node) !== null)
}
