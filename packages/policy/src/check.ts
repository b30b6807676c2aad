import { type Agent, ConfigError } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import { didYouMean, editDistance, nearest } from '@tackle/text'
import { BUNDLE_MCP, covers, FOREIGN_TOOLS, type Identity, isGroup, normalize, type Vocabulary } from './names.ts'
import { type Block, type Entry, levelsOf, type Policy } from './policy.ts'
import { admits, baseOf, type Rules, whyRemoved } from './resolve.ts'
import { type Confinement, findUnmet } from './restrictions.ts'

const OTHER_WRITERS = ['edit_file', 'apply_patch', 'bash', 'process']

/** Throws for a name that must be a mistake, and gives warnings about those that may be. */
export function checkPolicy({ global, agents }: Policy, vocabulary: Vocabulary, providers: () => string[]): string[] {
  const warnings: (string | undefined)[] = []
  for (const level of [global, ...agents.values()]) {
    warnings.push(...(level === global ? checkBlock(vocabulary, global) : checkBlock(vocabulary, global, level)))
    for (const { key, block } of level.byProvider) {
      warnings.push(checkProvider(key, providers()), ...checkBlock(vocabulary, block))
    }
    for (const block of [level.subagents, level.sandbox]) if (block) warnings.push(...checkBlock(vocabulary, block))
  }
  return warnings.filter((warning) => warning !== undefined)
}

/** Throws if the agent would run with a restriction ignored. Gives a warning for each that is met by removing tools. */
export function requireRestrictions(policies: readonly Policy[], id: string | undefined, met: Confinement): string[] {
  const restrictions = policies.flatMap((policy) => policy.restrictionsOf(id))
  const unmet = findUnmet(restrictions, met)
  if (unmet) throw unmet
  return restrictions.flatMap(({ key, where, removes = [], isStricter }) =>
    isStricter
      ? `${where}: "${key}" is enforced by removing ${removes.join(', ')}, since tackle has no such limit.`
      : [],
  )
}

/** Warns of what the preset leaves without effect, and of the other agents that could not start under it. */
export function checkConfinement(policy: Policy, met: Confinement): string[] {
  const idle = [policy.global, ...policy.agents.values()].flatMap(({ sandbox }) =>
    sandbox && !met.sandbox ? `${sandbox.where}: these rules apply only under a sandboxed preset.` : [],
  )
  const barred = [...policy.agents.values()].flatMap(({ id }) => {
    const unmet = findUnmet(policy.restrictionsOf(id), met)
    return unmet ? `${unmet.message.replace('\n', ' ')} Until then the agent "${id}" cannot start.` : []
  })
  return [...idle, ...barred]
}

/** An agent that no policy names would get the global rules in place of its own. */
export function requireKnownAgent(policies: readonly Policy[], id: string): void {
  const ids = policies.flatMap(({ agents }) => [...agents.keys()])
  if (ids.includes(normalize(id))) return
  const advice = ids.length > 0 ? didYouMean(id, ids) : 'Add it to agents.list in the preset or in a --policy file.'
  const { where } = policies.findLast(({ agents }) => agents.size > 0) ?? policies.at(-1) ?? {}
  throw new ConfigError(`the policy has no agent "${id}". ${advice}`, { where })
}

/** Warns of a result that the user is unlikely to have meant. */
export function checkOutcome(rules: Rules, loaded: Identity[]): string | undefined {
  const tools = loaded.filter(({ gateway }) => !gateway)
  const left = tools.filter((tool) => whyRemoved(rules, tool) === undefined)
  if (tools.length > 0 && left.length === 0) return `the policy leaves no tool. "${ownCommand()} tools --all" says why.`

  const write = tools.find((tool) => covers('write', tool))
  const deny = write && rules.denies.find(({ pattern }) => covers(pattern, write))
  const writers = OTHER_WRITERS.filter((name) => left.some((tool) => covers(name, tool)))
  if (!deny || writers.length === 0) return undefined
  const advice = 'Deny those too, or use the preset "readonly".'
  return `${deny.where}: write is denied, but files can still be written through ${writers.join(', ')}. ${advice}`
}

/** Warns of a `byProvider` key that is the model's name without its provider. */
export function checkModelKeys(policies: readonly Policy[], { id, model }: Agent): string | undefined {
  if (!model || normalize(model.name) === normalize(model.provider)) return undefined
  const entries = policies.flatMap((policy) => levelsOf(policy, id).flatMap(({ byProvider }) => byProvider))
  const key = entries.find(({ key }) => key.pattern === normalize(model.name))?.key
  const advice = `For this model, write "${model.provider}/${model.name}".`
  return (
    key && `${key.where}: the rules for "${key.pattern}" do not apply, since a key starts with the provider. ${advice}`
  )
}

/** Checks the agent's block if there is one, which may take its profile from `outer`. */
function checkBlock(vocabulary: Vocabulary, outer: Block, agent?: Block): string[] {
  const { allow, alsoAllow, deny } = agent ?? outer
  if (allow.length + alsoAllow.length + deny.length === 0) return []
  const words = vocabulary.words()
  const allowed = [...allow, ...alsoAllow]
  for (const entry of [...allowed, ...deny]) requireNoTypo(entry, words)

  const loaded = vocabulary.loaded()
  // One deny list serves many presets, so it may name a group or a tool of ours that this one lacks.
  const ours = [...loaded, ...vocabulary.shipped()]
  const idle = [
    ...allowed.filter(({ pattern }) => !loaded.some((tool) => covers(pattern, tool))),
    ...deny.filter(({ pattern }) => !(isGroup(pattern) && words.has(pattern)) && !ours.some((t) => covers(pattern, t))),
  ]
  const warnings = idle.map(
    ({ pattern, where }) => `${where}: "${pattern}" matches no tool of this preset. ${adviseIdle(pattern, words)}`,
  )
  const openclaw = allowed.find(({ pattern }) => pattern === 'group:openclaw')
  if (openclaw) {
    const difference = '"group:openclaw" includes the shell and the file tools here, and does not in OpenClaw.'
    const isClosed = ['group:runtime', 'group:fs'].every((group) => deny.some(({ pattern }) => pattern === group))
    const advice = 'To keep them out, deny group:runtime and group:fs; to have them, write group:builtin.'
    if (!isClosed) warnings.push(`${openclaw.where}: ${difference} ${advice}`)
  }

  const base = baseOf(vocabulary.known(), outer, agent)
  if (!base) return warnings
  for (const { pattern, where } of allow) {
    const matched = loaded.filter((tool) => covers(pattern, tool))
    if (matched.length === 0 || matched.some((tool) => tool.gateway || admits(base.patterns, tool))) continue
    const advice = 'This allow list only narrows; to add a tool, use "alsoAllow".'
    warnings.push(`${where}: "${pattern}" is allowed, but ${base.rule} drops it. ${advice}`)
  }
  return warnings
}

function adviseIdle(pattern: string, words: Set<string>): string {
  if (pattern === BUNDLE_MCP) return 'To allow the tools of all MCP servers, write "group:mcp".'
  const match = words.has(`group:${pattern}`) ? `group:${pattern}` : nearest(pattern, words)
  if (FOREIGN_TOOLS.has(pattern) && match !== `group:${pattern}`) return "It is one of OpenClaw's, which tackle lacks."
  return match && !words.has(pattern) ? `Did you mean "${match}"?` : `"${ownCommand()} tools --all" lists them.`
}

function requireNoTypo({ pattern, where }: Entry, words: Set<string>): void {
  if (words.has(pattern) || FOREIGN_TOOLS.has(pattern)) return
  if (/[,、]/.test(pattern)) {
    throw new ConfigError(`"${pattern}" is several names in one entry. Give each its own.`, { where })
  }
  if (pattern.includes('*')) return
  if (isGroup(pattern)) {
    const groups = [...words].filter(isGroup)
    throw new ConfigError(`there is no group "${pattern}". ${adviseGroup(pattern, groups)}`, { where })
  }
  const meant = oneTypoFrom(pattern, [...words])
  if (meant) throw new ConfigError(`there is no tool "${pattern}". Did you mean "${meant}"?`, { where })
}

/** Compares without the shared prefix, which would make every two groups look alike. */
function adviseGroup(pattern: string, groups: string[]): string {
  const bare = (group: string) => group.slice(group.indexOf(':') + 1)
  const match = nearest(bare(pattern), groups.map(bare))
  return match ? `Did you mean "group:${match}"?` : `Choose from: ${groups.toSorted().join(', ')}.`
}

/** Only a warning: OpenClaw has providers that we lack, and `--model` takes any label. */
function checkProvider({ pattern, where }: Entry, providers: string[]): string | undefined {
  const [name = ''] = pattern.split('/')
  const meant = providers.includes(name) || name.includes('*') ? undefined : oneTypoFrom(name, providers)
  return meant && `${where}: there is no provider "${name}", so its rules never apply. Did you mean "${meant}"?`
}

function oneTypoFrom(word: string, candidates: string[]): string | undefined {
  return candidates.find((other) => Math.abs(other.length - word.length) <= 1 && editDistance(word, other) === 1)
}
