// Unknown keys at the top of a file and in an agent are dropped, so a restriction among them has to be refused first.

import { type ConfigNode, childOf, plainValue } from '@tackle/config'
import { editDistance } from '@tackle/text'
import { entriesOf, misplaced } from './nodes.ts'
import { restrictionsAsTools, switchedOffSections } from './settings.ts'

const IN_AN_AGENT = 'under "agents.defaults" or in an agent\'s entry'

export function refuseMisplacedAtTop(section: ConfigNode | undefined): void {
  refuseNestedKeys(section)
  for (const [key, node] of entriesOf(section)) {
    if (editDistance(key.toLowerCase(), 'sandbox') <= 1) refuseSandbox(key, node)
  }
  // As a mapping it is a section of OpenClaw's own.
  const skills = childOf(section, 'skills')
  if (skills?.kind === 'list') throw misplaced('skills', IN_AN_AGENT, skills)
  const allowAgents = childOf(childOf(section, 'subagents'), 'allowAgents')
  const allowsAll = allowAgents?.kind === 'list' && allowAgents.items.some((item) => plainValue(item) === '*')
  if (allowAgents && !allowsAll) throw misplaced('subagents.allowAgents', IN_AN_AGENT, allowAgents)
}

export function refuseMisplacedInAgent(agent: ConfigNode | undefined): void {
  refuseNestedKeys(agent)
  const [switchedOff] = switchedOffSections(agent)
  if (switchedOff) throw misplaced(switchedOff.key, 'at the top of the file', switchedOff)
}

/** Those that belong under `tools` or `sandbox`. */
function refuseNestedKeys(section: ConfigNode | undefined): void {
  const [limit] = restrictionsAsTools(section)
  if (limit) throw misplaced(limit.key.slice('tools.'.length), 'under "tools"', limit)
  for (const key of ['tools', 'allow', 'deny']) {
    const rules = childOf(childOf(section, 'subagents'), key)
    if (rules) throw misplaced(`subagents.${key}`, 'under "tools.subagents.tools"', rules)
  }
  const access = childOf(section, 'workspaceAccess')
  if (access && plainValue(access) !== 'rw') throw misplaced('workspaceAccess', 'under "sandbox"', access)
}

function refuseSandbox(key: string, sandbox: ConfigNode): void {
  const rules = childOf(sandbox, 'tools')
  if (rules) throw misplaced(`${key}.tools`, 'under "tools.sandbox.tools"', rules)
  const mode = sandbox.kind === 'map' ? childOf(sandbox, 'mode') : sandbox
  if (mode && plainValue(mode) && plainValue(mode) !== 'off') throw misplaced(key, IN_AN_AGENT, mode)
}
