import type { Command } from '@tackle/host'
import type { Workspace } from '@tackle/workspace'
import { readSkill, type Skill } from './discover.ts'
import { presentSkill, requireAllowed, type WhyForbidden } from './tool.ts'

const PLACEHOLDER = '$ARGUMENTS'

/** `/NAME [text]` sends the skill to the model as the user's message. */
export function skillCommand(skill: Skill, workspace: Workspace, whyForbidden: WhyForbidden): Command {
  return {
    name: skill.name.replaceAll(' ', '-'),
    description: skill.description,
    ...(skill.argumentHint && { argument: skill.argumentHint }),
    async run(agent, argument) {
      requireAllowed(agent, skill, whyForbidden)
      const { body } = await readSkill(skill, workspace)
      const filled = presentSkill({ folder: skill.folder, body: body.split(PLACEHOLDER).join(argument) })
      const task = body.includes(PLACEHOLDER) ? '' : argument
      return { prompt: `Follow the skill "${skill.name}". ${filled}\n\n${task}`.trim() }
    },
  }
}
