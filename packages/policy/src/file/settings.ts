import { type ConfigNode, childOf, plainValue } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { normalize } from '../names.ts'
import type { Need, Restriction } from '../restrictions.ts'
import { entriesOf, take, type Warn, warnOfSetting } from './nodes.ts'

/** Keys of OpenClaw's `tools` that set up its own tools. */
const SETTINGS = [
  ...['web', 'media', 'links', 'message', 'elevated', 'agentToAgent', 'sessions', 'sessions_spawn'],
  ...['codeMode', 'toolSearch', 'swarm', 'github', 'openclaw', 'experimental', 'updatePlan'],
]
const LOOP_SETTINGS = ['detectors', 'unknownToolThreshold', 'postCompactionGuard']

/** Under `tools.exec`: timings, notices, and additions to an allow list that has to be asked for by another key. */
const EXEC_SETTINGS = [
  ...['backgroundMs', 'timeoutSec', 'timeoutSeconds', 'cleanupMs', 'approvalRunningNoticeMs', 'reviewer'],
  ...['notifyOnExit', 'notifyOnExitEmptySuccess', 'commandHighlighting', 'pathPrepend', 'node'],
  ...['safeBins', 'safeBinTrustedDirs', 'safeBinProfiles'],
]

type Effect = Pick<Restriction, 'needs' | 'removes'>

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

/** Our sandbox can write the working folder, so less access than that is had by removing tools. */
const REMOVED_BY_ACCESS = {
  ro: ['write', 'edit', 'apply_patch', 'group:runtime'],
  none: ['group:fs', 'group:runtime'],
}

/** These reach every session of the folder, whichever agent it belongs to. */
const REACH_OTHER_SESSIONS = ['sessions_list', 'sessions_history', 'sessions_send']

/** Takes all but the rules out of a `tools` block, and gives whatever among it restricts. */
export function takeSettings(tools: ConfigNode | undefined, warn: Warn): Restriction[] {
  const restrictions: Restriction[] = []

  /** A key that is not known to be harmless is taken to restrict. */
  function judge(node: ConfigNode | undefined, path: string, otherwise: Need): void {
    if (!node || plainValue(node) === null) return
    if (EXEC_SETTINGS.some((key) => path === `tools.exec.${key}`)) warnOfSetting(warn, path, node)
    else if (node.kind === 'map') {
      for (const [key, child] of node.entries) judge(child, `${path}.${key}`, otherwise)
    } else {
      const effect = EFFECTS[`${path}=${plainValue(node)}`] ?? { needs: otherwise }
      restrictions.push({ key: path, where: node.where, ...effect })
    }
  }
  for (const key of ['exec', 'fs', 'toolsBySender'] as const) judge(take(tools, key), `tools.${key}`, key)

  const web = childOf(tools, 'web')
  for (const key of ['fetch', 'search']) {
    const enabled = childOf(childOf(web, key), 'enabled')
    if (!enabled || plainValue(enabled) !== false) continue
    restrictions.push({ key: `tools.web.${key}.enabled`, where: enabled.where, removes: [`web_${key}`] })
    take(web, key)
    if (entriesOf(web).length === 0) take(tools, 'web')
  }

  const visibility = childOf(childOf(tools, 'sessions'), 'visibility')
  if (visibility && plainValue(visibility) !== 'all' && plainValue(visibility) !== null) {
    restrictions.push({ key: 'tools.sessions.visibility', where: visibility.where, removes: REACH_OTHER_SESSIONS })
    take(childOf(tools, 'sessions'), 'visibility')
    if (entriesOf(childOf(tools, 'sessions')).length === 0) take(tools, 'sessions')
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

/** What an agent's own fields restrict. Each that it leaves out comes from `agents.defaults`. */
export function agentRestrictions(agent: ConfigNode | undefined, defaults: ConfigNode | undefined): Restriction[] {
  const field = (...path: string[]) => path.reduce(childOf, agent) ?? path.reduce(childOf, defaults)
  const restrictions: Restriction[] = []
  const skills = field('skills')
  if (skills?.kind === 'list' && skills.items.length === 0) {
    restrictions.push({ key: 'skills', where: skills.where, removes: ['skill'] })
  }
  restrictions.push(
    ...choicesIn(skills, 'skills', 'skill'),
    ...choicesIn(field('subagents', 'allowAgents'), 'subagents.allowAgents', 'sessions_spawn'),
  )

  const mode = field('sandbox', 'mode')
  if (!mode || plainValue(mode) === 'off') return restrictions
  restrictions.push({ key: 'sandbox.mode', where: mode.where, needs: 'sandbox' })
  const access = field('sandbox', 'workspaceAccess')
  if (access && plainValue(access) !== 'rw') {
    const removes = REMOVED_BY_ACCESS[plainValue(access) === 'ro' ? 'ro' : 'none']
    restrictions.push({ key: 'sandbox.workspaceAccess', where: access.where, removes })
  }
  return restrictions
}

function choicesIn(node: ConfigNode | undefined, key: string, tool: string): Restriction[] {
  if (!node || plainValue(node) === null) return []
  if (node.kind !== 'list') throw new ConfigError(`"${key}" must be a list of names, such as ["a", "b"].`, node)
  const names = node.items.map((item) => normalize(String(plainValue(item))))
  return [{ key, where: node.where, choices: { tool, names } }]
}
