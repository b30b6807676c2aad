import type { ConfigPath } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { BUNDLE_MCP, normalize, type ProfileName } from './names.ts'
import type { Restriction } from './restrictions.ts'
import type { AgentConfig, BlockConfig, LoopConfig, PolicyConfig, ToolsConfig } from './schema.ts'

/** A name, wildcard or group in a list, normalized, with its `file:line`. */
export interface Entry {
  pattern: string
  where: string
}

export interface Block {
  /** Whom it is for, as words to follow a rule's name: ` of the agent "a"`. Empty for the global block. */
  owner: string
  profile: { name: ProfileName; where: string } | undefined
  allow: Entry[]
  alsoAllow: Entry[]
  deny: Entry[]
}

/** `tools`, or an agent's `tools`. */
interface Level extends Block {
  byProvider: { key: Entry; block: Block }[]
  subagents: Block | undefined
  sandbox: (Block & { where: string }) | undefined
  loopDetection: LoopConfig
}

/** A named agent: its rules, and what else its entry gives. */
interface AgentLevel extends Level, Omit<AgentConfig, 'tools'> {
  id: string
  where: string
}

/** The policy of the preset row or of a file, with the place of every rule. */
export interface Policy {
  where: string
  global: Level
  /** By normalized id. */
  agents: Map<string, AgentLevel>
  /** What an openclaw.json restricts by other keys than the rules. */
  restrictionsOf(agentId: string | undefined): Restriction[]
}

type Locate = (...path: ConfigPath) => string

export function buildPolicy(config: PolicyConfig, locate: Locate): Policy {
  const listed = (config.agents?.list ?? []).map((agent, index) => ({
    ...agent,
    at: within(locate, 'agents', 'list', index),
  }))
  const mapped = Object.entries(config.agents?.entries ?? {}).map(([id, agent]) => ({
    ...agent,
    id,
    at: within(locate, 'agents', 'entries', id),
  }))
  const agents = new Map<string, AgentLevel>()
  for (const { tools, at, ...agent } of [...listed, ...mapped]) {
    const { id } = agent
    if (agents.has(normalize(id))) {
      throw new ConfigError(`two agents have the id "${id}". Merge them, or rename one.`, { where: at('id') })
    }
    const level = buildLevel(tools ?? {}, ` of the agent "${id}"`, within(at, 'tools'))
    agents.set(normalize(id), { ...level, ...agent, where: at() })
  }
  const global = buildLevel(config.tools ?? {}, '', within(locate, 'tools'))
  return { where: locate('agents'), global, agents, restrictionsOf: () => [] }
}

/** The global level, then the agent's if the policy has one. */
export function levelsOf({ global, agents }: Policy, agentId: string | undefined): [Level] | [Level, Level] {
  const own = agentId === undefined ? undefined : agents.get(normalize(agentId))
  return own ? [global, own] : [global]
}

function buildLevel(config: ToolsConfig, owner: string, locate: Locate): Level {
  const byProvider = Object.entries(config.byProvider ?? {}).map(([key, block]) => {
    const at = within(locate, 'byProvider', key)
    const pattern = key.split('/').map(normalize).join('/')
    return { key: { pattern, where: at() }, block: buildBlock(block ?? {}, `${owner} for "${key}"`, at) }
  })
  const loopDetection = config.loopDetection ?? {}
  requireRisingThresholds(loopDetection, within(locate, 'loopDetection'))
  const narrowing = (key: 'subagents' | 'sandbox', whom: string) => {
    const block = config[key]?.tools
    const at = within(locate, key, 'tools')
    return block ? { ...buildBlock(block, `${owner} ${whom}`, at), where: at() } : undefined
  }
  return {
    ...buildBlock(config, owner, locate),
    byProvider,
    subagents: narrowing('subagents', 'for subagents'),
    sandbox: narrowing('sandbox', 'for the sandbox'),
    loopDetection,
  }
}

function buildBlock(config: BlockConfig, owner: string, locate: Locate): Block {
  const entries = (list: 'allow' | 'alsoAllow' | 'deny') =>
    (config[list] ?? []).map((name, index) => ({ pattern: normalize(name), where: locate(list, index) }))
  const allow = entries('allow')
  const alsoAllow = entries('alsoAllow')
  if (allow.length > 0 && alsoAllow.length > 0) {
    const advice = 'Use "alsoAllow" to add to a profile, or "allow" to list all that stays.'
    throw new ConfigError(`"allow" and "alsoAllow" cannot be in one block. ${advice}`, { where: locate('alsoAllow') })
  }
  const profile = config.profile && { name: config.profile, where: locate('profile') }
  const deny = entries('deny').map((entry) =>
    entry.pattern === BUNDLE_MCP ? { ...entry, pattern: 'group:mcp' } : entry,
  )
  return { owner, profile, allow, alsoAllow, deny }
}

function requireRisingThresholds(config: LoopConfig, locate: Locate): void {
  let lower = { key: '', value: 0 }
  for (const key of ['warningThreshold', 'criticalThreshold', 'globalCircuitBreakerThreshold'] as const) {
    const value = config[key]
    if (value === undefined) continue
    if (value < lower.value) {
      const message = `${key} (${value}) is below ${lower.key} (${lower.value}), which comes first. Raise it.`
      throw new ConfigError(message, { where: locate(key) })
    }
    lower = { key, value }
  }
}

function within(locate: Locate, ...start: ConfigPath): Locate {
  return (...path) => locate(...start, ...path)
}
