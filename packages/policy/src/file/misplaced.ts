import { type ConfigNode, childOf, plainValue } from '@tackle/config'
import { misplaced } from './nodes.ts'
import { restrictionsAsTools, switchedOffSections } from './settings.ts'

const IN_AN_AGENT = 'under "agents.defaults" or in an agent\'s entry'

/** Throws for a restriction that belongs under `tools`, in a section whose unknown keys are dropped. */
export function refuseLimitsOfTools(section: ConfigNode | undefined): void {
  const [limit] = restrictionsAsTools(section)
  if (limit) throw misplaced(limit.key.slice('tools.'.length), 'under "tools"', limit)
  for (const key of ['tools', 'allow', 'deny']) {
    const rules = childOf(childOf(section, 'subagents'), key)
    if (rules) throw misplaced(`subagents.${key}`, 'under "tools.subagents.tools"', rules)
  }
}

/** Throws for a restriction that belongs to an agent, in a section that is no agent. */
export function refuseLimitsOfAgents(section: ConfigNode | undefined): void {
  const sandbox = childOf(section, 'sandbox')
  const rules = childOf(sandbox, 'tools')
  if (rules) throw misplaced('sandbox.tools', 'under "tools.sandbox.tools"', rules)
  const mode = sandbox?.kind === 'map' ? childOf(sandbox, 'mode') : sandbox
  if (mode && plainValue(mode) && plainValue(mode) !== 'off') throw misplaced('sandbox', IN_AN_AGENT, mode)

  // As a mapping it is a section of OpenClaw's own.
  const skills = childOf(section, 'skills')
  if (skills?.kind === 'list') throw misplaced('skills', IN_AN_AGENT, skills)
  const allowAgents = childOf(childOf(section, 'subagents'), 'allowAgents')
  const allowsAll = allowAgents?.kind === 'list' && allowAgents.items.some((item) => plainValue(item) === '*')
  if (allowAgents && !allowsAll) throw misplaced('subagents.allowAgents', IN_AN_AGENT, allowAgents)
}

/** Throws for a restriction that belongs above or below an agent's own keys. */
export function refuseLimitsAroundAgent(agent: ConfigNode | undefined): void {
  const [switchedOff] = switchedOffSections(agent)
  if (switchedOff) throw misplaced(switchedOff.key, 'at the top of the file', switchedOff)
  const access = childOf(agent, 'workspaceAccess')
  if (access && plainValue(access) !== 'rw') throw misplaced('workspaceAccess', 'under "sandbox"', access)
}
