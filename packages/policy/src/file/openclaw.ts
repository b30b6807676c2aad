import { ConfigError } from '@tackle/host'
import { type ConfigNode, childOf, plainValue } from '@tackle/host/internal'
import { editDistance } from '@tackle/text'
import { whyRefused } from '../restrictions.ts'

type Warn = (text: string) => void

/** Keys of OpenClaw's `tools` that set up its own tools. */
const SETTINGS = [
  ...['web', 'media', 'links', 'message', 'elevated', 'agentToAgent', 'sessions', 'sessions_spawn'],
  ...['codeMode', 'toolSearch', 'swarm', 'github', 'openclaw', 'experimental'],
]
const LOOP_SETTINGS = ['detectors', 'unknownToolThreshold', 'postCompactionGuard']
const RULE_KEYS = ['profile', 'allow', 'alsoAllow', 'deny', 'byProvider', 'loopDetection']
const INCLUDE_KEYS = ['$include', '<<']

/** Cuts an openclaw.json down to its policy, in place. It throws rather than drop anything that restricts. */
export function keepPolicy(root: ConfigNode, warn: Warn): void {
  // `agent` is an old section of OpenClaw's, and a slip for `agents` only if it holds rules.
  const legacy = childOf(root, 'agent')
  if (legacy?.kind === 'map' && !childOf(legacy, 'list') && !childOf(legacy, 'tools')) take(root, 'agent')
  keepOnly(root, ['tools', 'agents'])
  trimTools(childOf(root, 'tools'), warn)

  const agents = childOf(root, 'agents')
  const defaults = take(agents, 'defaults')
  refuseSandbox(defaults)
  const defaultTools = childOf(defaults, 'tools')
  if (defaultTools) throw misplaced('tools', 'at the top of the file', defaultTools)

  const list = childOf(agents, 'list')
  for (const agent of list?.kind === 'list' ? list.items : []) {
    refuseSandbox(agent)
    const isDefault = childOf(agent, 'default')
    if (isDefault && plainValue(isDefault) === true && childOf(agent, 'tools')) {
      warn(`${isDefault.where}: "default" is ignored. This agent's rules apply only with --agent.`)
    }
    keepOnly(agent, ['id', 'tools'])
    trimTools(childOf(agent, 'tools'), warn)
  }
}

function trimTools(tools: ConfigNode | undefined, warn: Warn): void {
  const ignore = (parent: ConfigNode | undefined, path: string, keys: string[]) => {
    for (const key of keys) {
      const node = take(parent, key)
      if (node) warn(`${node.where}: "${path}.${key}" is a setting of OpenClaw's, and is ignored.`)
    }
  }
  ignore(tools, 'tools', SETTINGS)
  ignore(childOf(tools, 'loopDetection'), 'tools.loopDetection', LOOP_SETTINGS)
}

function refuseSandbox(agent: ConfigNode | undefined): void {
  const mode = childOf(childOf(agent, 'sandbox'), 'mode')
  if (mode && plainValue(mode) !== 'off') {
    throw new ConfigError(`"sandbox.mode" can only be off: ${whyRefused('sandbox')}`, mode)
  }
}

/** Drops the other keys, unless one looks like rules that are misspelt or in the wrong place. */
function keepOnly(parent: ConfigNode, kept: string[]): void {
  if (parent.kind !== 'map') return
  for (const [key, node] of parent.entries) {
    if (kept.includes(key)) continue
    if (RULE_KEYS.includes(key)) throw misplaced(key, 'under "tools"', node)
    if (INCLUDE_KEYS.includes(key)) {
      throw new ConfigError(`"${key}" is not followed, and could hold rules. Write its content here.`, node)
    }
    const words = key.toLowerCase().split(/\W+/)
    const meant = kept.find((name) => words.some((word) => editDistance(word, name) <= 1))
    if (meant) throw new ConfigError(`unknown key ${JSON.stringify(key)} in the policy. Did you mean "${meant}"?`, node)
    parent.entries.delete(key)
  }
}

function take(parent: ConfigNode | undefined, key: string): ConfigNode | undefined {
  const node = childOf(parent, key)
  if (parent?.kind === 'map') parent.entries.delete(key)
  return node
}

function misplaced(key: string, place: string, node: ConfigNode): ConfigError {
  return new ConfigError(`"${key}" has no effect here. Put it ${place}.`, node)
}
