import type { Model } from '@tackle/host'
import { matchesWildcard } from '@tackle/text'
import { covers, type Identity, normalize, PROFILES, type ProfileName, type Vocabulary } from './names.ts'
import { type Block, type Entry, levelsOf, type Policy } from './policy.ts'

/** Whom a policy is resolved for. An `Agent` is one. */
interface Subject {
  id: string | undefined
  model: Pick<Model, 'provider' | 'name'> | undefined
  parent?: object | undefined
}

/** A set that a tool has to be in: a profile with its additions, or a keep-only allow. */
interface Limit {
  patterns: string[]
  /** The rule in words, such as `the profile "coding"`. */
  rule: string
  where: string
}

/** What applies to one subject. Nothing here adds: a tool has to pass every part, so no rule can undo another. */
export interface Rules {
  denies: (Entry & { owner: string })[]
  limits: Limit[]
}

/** Gives the rules of a subject, worked out once for each kind of subject. */
export function createResolver(
  policies: readonly Policy[],
  vocabulary: Vocabulary,
  isSandboxed = () => false,
): (subject: Subject) => Rules {
  const cache = new Map<string, Rules>()
  return (subject) => {
    const key = JSON.stringify([subject.id, subject.model?.provider, subject.model?.name, !subject.parent])
    const rules = cache.get(key) ?? resolveRules(policies, subject, vocabulary.known(), isSandboxed())
    cache.set(key, rules)
    return rules
  }
}

function resolveRules(
  policies: readonly Policy[],
  { id, model, parent }: Subject,
  known: Identity[],
  isSandboxed: boolean,
): Rules {
  const rules: Rules = { denies: [], limits: [] }
  for (const policy of policies) {
    const levels = levelsOf(policy, id)
    const providerBlocks = levels
      .flatMap((level) => level.byProvider)
      .flatMap(({ key, block }) => (model && matchesModel(key.pattern, model) ? [block] : []))
    const bases = [baseOf(known, levels[0], levels[1]), ...providerBlocks.map((block) => baseOf(known, block))]
    rules.limits.push(...bases.filter((base) => base !== undefined))
    for (const { removes = [], key, where } of policy.restrictionsOf(id)) {
      rules.denies.push(...removes.map((pattern) => ({ pattern, where, owner: `, which stands for ${key},` })))
    }
    const narrowings = levels.flatMap(({ subagents, sandbox }) => [
      ...(parent && subagents ? [subagents] : []),
      ...(isSandboxed && sandbox ? [sandbox] : []),
    ])
    for (const block of [...levels, ...providerBlocks, ...narrowings]) {
      const { allow, deny, owner } = block
      rules.denies.push(...deny.map((entry) => ({ ...entry, owner })))
      if (allow[0] && !allowAdds(block, known)) {
        rules.limits.push({ patterns: patternsOf(allow), rule: `the allow list${owner}`, where: allow[0].where })
      }
    }
  }
  return rules
}

/** The deciding rule and its place, if the tool is removed. */
export function whyRemoved({ denies, limits }: Rules, tool: Identity): string | undefined {
  const deny = denies.find(({ pattern }) => covers(pattern, tool))
  if (deny) return `the policy's deny rule "${deny.pattern}"${deny.owner} removes it (${deny.where})`
  const limit = tool.gateway ? undefined : limits.find((candidate) => !admits(candidate.patterns, tool))
  return limit && `${limit.rule} does not include it (${limit.where})`
}

/** The profile with its additions, or nothing where that is every tool. */
export function baseOf(known: Identity[], block: Block, agent?: Block): Limit | undefined {
  const { profile, owner } = agent?.profile ? agent : block
  if (!profile || profile.name === 'full') return undefined
  const own = agent ? additionsOf(agent, known) : []
  const inherited = agent?.profile ? block.alsoAllow : additionsOf(block, known)
  const patterns = [...PROFILES[profile.name], ...patternsOf(own.length > 0 ? own : inherited)]
  return { patterns, rule: `the profile "${profile.name}"${owner}`, where: profile.where }
}

export function admits(patterns: readonly string[], tool: Identity): boolean {
  return patterns.some((pattern) => covers(pattern, tool))
}

function additionsOf(block: Block, known: Identity[]): Entry[] {
  return allowAdds(block, known) ? [...block.allow, ...block.alsoAllow] : block.alsoAllow
}

function allowAdds({ profile, allow }: Block, known: Identity[]): boolean {
  if (!profile || profile.name === 'full') return false
  return !membersOf(profile.name, known).some((member) => admits(patternsOf(allow), member))
}

function membersOf(profile: ProfileName, known: Identity[]): Identity[] {
  return known.filter((tool) => admits(PROFILES[profile], tool))
}

function matchesModel(key: string, { provider, name }: NonNullable<Subject['model']>): boolean {
  return matchesWildcard(key, normalize(key.includes('/') ? `${provider}/${name}` : provider))
}

function patternsOf(entries: readonly Entry[]): string[] {
  return entries.map(({ pattern }) => pattern)
}
