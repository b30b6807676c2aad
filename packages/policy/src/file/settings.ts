import { type ConfigNode, childOf, plainValue } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { normalize } from '../names.ts'
import { type Need, REACH_OTHER_SESSIONS, RESTRICTING_KEYS, type Restriction } from '../restrictions.ts'
import { entriesOf, take, type Warn, warnOfSetting } from './nodes.ts'
import { sandboxRestrictions } from './sandbox.ts'

/** Keys of OpenClaw's `tools` that set up its own tools. */
const SETTINGS = [
  'web',
  'media',
  'links',
  'message',
  'sessions',
  'sessions_spawn',
  'codeMode',
  'toolSearch',
  'swarm',
  'github',
  'openclaw',
  'experimental',
  'updatePlan',
]
const LOOP_SETTINGS = ['detectors', 'unknownToolThreshold', 'postCompactionGuard']

/** Under `tools.exec`: timings, notices, and additions to an allow list that has to be asked for by another key. */
const EXEC_SETTINGS = [
  'backgroundMs',
  'timeoutSec',
  'timeoutSeconds',
  'cleanupMs',
  'approvalRunningNoticeMs',
  'reviewer',
  'notifyOnExit',
  'notifyOnExitEmptySuccess',
  'commandHighlighting',
  'pathPrepend',
  'node',
  'safeBins',
  'safeBinTrustedDirs',
  'safeBinProfiles',
]

type Effect = Omit<Restriction, 'key' | 'where'>

/** The values that tackle understands, as `path=value`. An empty effect restricts nothing. */
const EFFECTS: Record<string, Effect> = {
  'tools.exec.security=full': {},
  'tools.exec.mode=full': {},
  'tools.exec.ask=off': {},
  'tools.exec.strictInlineEval=false': {},
  'tools.exec.host=auto': {},
  'tools.exec.host=gateway': {},
  'tools.exec.host=sandbox': { needs: 'sandbox' },
  'tools.exec.applyPatch.enabled=true': {},
  'tools.exec.applyPatch.enabled=false': { removes: ['apply_patch'] },
  'tools.exec.applyPatch.workspaceOnly=false': {},
  'tools.exec.applyPatch.workspaceOnly=true': { needs: 'fs' },
  'tools.fs.workspaceOnly=false': {},
  'tools.fs.workspaceOnly=true': { needs: 'fs' },
}

const isOff = (value: unknown) => value === false
const lacks = (name: string) => (list: unknown) => Array.isArray(list) && list.length > 0 && !list.includes(name)
const NO_OTHER_SESSIONS: Effect = { removes: REACH_OTHER_SESSIONS, isStricter: true }
const NO_MESSAGES: Effect = { removes: ['message'], isStricter: true }

/** The settings under `tools` that some values make a restriction. */
const LIMITS: [path: string, restricts: (value: unknown) => boolean, effect: Effect][] = [
  ['web.fetch.enabled', isOff, { removes: ['web_fetch'] }],
  ['web.search.enabled', isOff, { removes: ['web_search'] }],
  ['sessions.visibility', (value) => value !== 'all', NO_OTHER_SESSIONS],
  ['agentToAgent.enabled', isOff, NO_OTHER_SESSIONS],
  ['agentToAgent.allow', lacks('*'), NO_OTHER_SESSIONS],
  ['message.allowCrossContextSend', isOff, NO_MESSAGES],
  ['message.crossContext.allowWithinProvider', isOff, NO_MESSAGES],
  ['message.crossContext.allowAcrossProviders', isOff, NO_MESSAGES],
  ['message.actions.allow', lacks('send'), NO_MESSAGES],
]

/** Takes all but the rules out of a `tools` block, and gives whatever among it restricts. */
export function takeSettings(tools: ConfigNode | undefined, warn: Warn): Restriction[] {
  const restrictions = RESTRICTING_KEYS.flatMap((key) => judge(take(tools, key), `tools.${key}`, key, warn))
  for (const limit of limitsIn(tools)) {
    restrictions.push(limit)
    prune(tools, limit.key.split('.').slice(1))
  }
  // What is left of it allows all, as tackle does.
  take(tools, 'agentToAgent')

  // It can only give a way out of the sandbox, so to have it off asks for nothing.
  const elevated = take(tools, 'elevated')
  const enabled = childOf(elevated, 'enabled')
  if (elevated && !(enabled && isOff(plainValue(enabled)))) {
    warn(`${elevated.where}: "tools.elevated" is ignored, since no command can leave tackle's sandbox.`)
  }

  const ignore = (parent: ConfigNode | undefined, path: string, keys: string[]) => {
    for (const key of keys) {
      const node = take(parent, key)
      if (node) warnOfSetting(warn, `${path}.${key}`, node)
    }
  }
  ignore(tools, 'tools', SETTINGS)
  ignore(childOf(tools, 'loopDetection'), 'tools.loopDetection', LOOP_SETTINGS)
  ignore(childOf(tools, 'subagents'), 'tools.subagents', ['model'])
  return restrictions
}

/** The tools that a section of their own, beside `tools`, turns off. */
export function switchedOffSections(root: ConfigNode | undefined): Restriction[] {
  return ['browser', 'cron'].flatMap((tool) => {
    const enabled = childOf(childOf(root, tool), 'enabled')
    return enabled && isOff(plainValue(enabled))
      ? { key: `${tool}.enabled`, where: enabled.where, removes: [tool] }
      : []
  })
}

/** What an agent's own fields restrict. Each that it leaves out comes from `agents.defaults`. */
export function agentRestrictions(
  agent: ConfigNode | undefined,
  defaults: ConfigNode | undefined,
  warn: Warn,
): Restriction[] {
  const field = (...path: string[]) => path.reduce(childOf, agent) ?? path.reduce(childOf, defaults)
  const skills = field('skills')
  const hasNoSkills = skills?.kind === 'list' && skills.items.length === 0
  return [
    ...(hasNoSkills ? [{ key: 'skills', where: skills.where, removes: ['skill'] }] : []),
    ...choicesIn(skills, 'skills', 'skill'),
    ...choicesIn(field('subagents', 'allowAgents'), 'subagents.allowAgents', 'sessions_spawn'),
    ...sandboxRestrictions([childOf(defaults, 'sandbox'), childOf(agent, 'sandbox')], warn),
  ]
}

/** What a section would restrict, apart from its rules, if it were a `tools` block. It takes nothing out. */
export function restrictionsAsTools(section: ConfigNode | undefined): Restriction[] {
  const judged = RESTRICTING_KEYS.flatMap((key) => judge(childOf(section, key), `tools.${key}`, key, () => {}))
  return [...judged.filter(({ needs, removes }) => needs ?? removes), ...limitsIn(section)]
}

function limitsIn(tools: ConfigNode | undefined): Restriction[] {
  return LIMITS.flatMap(([path, restricts, effect]) => {
    const node = path.split('.').reduce(childOf, tools)
    if (!node || plainValue(node) === null || !restricts(plainValue(node))) return []
    return { key: `tools.${path}`, where: node.where, ...effect }
  })
}

/** A key that is not known to be harmless is taken to restrict. */
function judge(node: ConfigNode | undefined, path: string, otherwise: Need, warn: Warn): Restriction[] {
  if (!node || plainValue(node) === null) return []
  if (EXEC_SETTINGS.some((key) => path === `tools.exec.${key}`)) {
    warnOfSetting(warn, path, node)
    return []
  }
  if (node.kind === 'map')
    return entriesOf(node).flatMap(([key, child]) => judge(child, `${path}.${key}`, otherwise, warn))
  const effect = EFFECTS[`${path}=${plainValue(node)}`] ?? { needs: otherwise }
  return [{ key: path, where: node.where, ...effect }]
}

/** Removes a value, and each mapping that this leaves empty, so that no warning calls it ignored. */
function prune(parent: ConfigNode | undefined, [key = '', ...rest]: string[]): void {
  const node = childOf(parent, key)
  if (rest.length > 0) prune(node, rest)
  if (rest.length === 0 || entriesOf(node).length === 0) take(parent, key)
}

function choicesIn(node: ConfigNode | undefined, key: string, tool: string): Restriction[] {
  if (!node || plainValue(node) === null) return []
  if (node.kind !== 'list') throw new ConfigError(`"${key}" must be a list of names, such as ["a", "b"].`, node)
  const names = node.items.map((item) => normalize(String(plainValue(item))))
  return [{ key, where: node.where, choices: { tool, names } }]
}
