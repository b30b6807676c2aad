import { type ConfigNode, childOf, plainValue } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { editDistance } from '@tackle/text'
import { normalize } from '../names.ts'
import type { Policy } from '../policy.ts'
import type { Restriction } from '../restrictions.ts'
import { refuseMisplacedAtTop, refuseMisplacedInAgent } from './misplaced.ts'
import { entriesOf, misplaced, take, unfollowed, type Warn, warnOfSetting } from './nodes.ts'
import { agentRestrictions, switchedOffSections, takeSettings } from './settings.ts'

const RULE_KEYS = ['profile', 'allow', 'alsoAllow', 'deny', 'byProvider', 'loopDetection']
const INCLUDE_KEYS = ['$include', '<<']
const TEXT_KEYS = ['description', 'instructions', 'model']

/** Cuts an openclaw.json down to its policy, in place. What else it restricts is given back, never dropped. */
export function keepPolicy(root: ConfigNode, warn: Warn): Policy['restrictionsOf'] {
  refuseMisplacedAtTop(root)
  // `agent` is an old section of OpenClaw's, and a slip for `agents` only if it holds rules.
  const legacy = childOf(root, 'agent')
  refuseMisplacedAtTop(legacy)
  if (legacy?.kind === 'map' && !['list', 'entries', 'tools'].some((key) => childOf(legacy, key))) take(root, 'agent')
  const switchedOff = switchedOffSections(root)
  keepOnly(root, ['tools', 'agents'])
  const global = [...switchedOff, ...takeSettings(childOf(root, 'tools'), warn)]

  const agents = childOf(root, 'agents')
  take(agents, 'ownership')
  const defaults = take(agents, 'defaults')
  const defaultTools = childOf(defaults, 'tools')
  if (defaultTools) throw misplaced('tools', 'at the top of the file', defaultTools)
  refuseMisplacedInAgent(defaults)
  if (defaults) keepOnly(defaults, ['sandbox'], ['skills', 'subagents'])

  const own = new Map<string, Restriction[]>()
  for (const [id, agent] of agentsIn(agents)) {
    refuseMisplacedInAgent(agent)
    const ofFields = agentRestrictions(agent, defaults, warn)
    own.set(normalize(id), [...ofFields, ...takeSettings(childOf(agent, 'tools'), warn)])
    trimAgent(agent, warn)
  }
  for (const [, agent] of entriesOf(childOf(agents, 'entries'))) take(agent, 'id')
  const unnamed = agentRestrictions(undefined, defaults, warn)
  return (id) => [...global, ...(own.get(normalize(id ?? '')) ?? unnamed)]
}

function agentsIn(agents: ConfigNode | undefined): [id: string, agent: ConfigNode][] {
  const list = childOf(agents, 'list')
  const listed = (list?.kind === 'list' ? list.items : []).map((agent): [string, ConfigNode] => {
    const id = childOf(agent, 'id')
    return [id ? String(plainValue(id)) : '', agent]
  })
  return [...listed, ...entriesOf(childOf(agents, 'entries'))]
}

function trimAgent(agent: ConfigNode, warn: Warn): void {
  if (agent.kind !== 'map') return
  const isDefault = childOf(agent, 'default')
  if (isDefault && plainValue(isDefault) === true && (childOf(agent, 'tools') || childOf(agent, 'sandbox'))) {
    warn(`${isDefault.where}: "default" is ignored. This agent's rules apply only with --agent.`)
  }
  const primary = childOf(childOf(agent, 'model'), 'primary')
  if (primary) agent.entries.set('model', primary)
  for (const [key, node] of agent.entries) {
    if (!TEXT_KEYS.includes(key) || typeof plainValue(node) === 'string') continue
    warnOfSetting(warn, key, node)
    agent.entries.delete(key)
  }
  keepOnly(agent, ['id', 'tools', 'sandbox'], TEXT_KEYS)
  take(agent, 'sandbox')
}

/** Drops the other keys, unless one looks like rules that are misspelt or in the wrong place. */
function keepOnly(parent: ConfigNode, kept: string[], harmless: string[] = []): void {
  if (parent.kind !== 'map') return
  for (const [key, node] of parent.entries) {
    if (kept.includes(key) || harmless.includes(key)) continue
    if (RULE_KEYS.includes(key)) throw misplaced(key, 'under "tools"', node)
    if (INCLUDE_KEYS.includes(key)) throw unfollowed(key, node)
    const words = key.toLowerCase().split(/\W+/)
    const meant = kept.find((name) => words.some((word) => editDistance(word, name) <= 1))
    if (meant) throw new ConfigError(`unknown key ${JSON.stringify(key)} in the policy. Did you mean "${meant}"?`, node)
    parent.entries.delete(key)
  }
}
