import type { Context } from '@tackle/host'
import * as z from 'zod'
import { skillCommand } from './command.ts'
import { discoverSkills } from './discover.ts'
import { listSkills } from './list.ts'
import { skillTool, type WhyForbidden } from './tool.ts'

export const name = 'skills'
export const inject = ['tools', 'prompt', 'preset', 'commands', 'workspace']
export const Config = z.strictObject({
  maxListBytes: z
    .int()
    .min(256)
    .default(16 * 1024)
    .describe('The most that the list of skills takes in the system text.'),
})

export async function apply(ctx: Context, config: z.output<typeof Config>): Promise<void> {
  const { workspace, preset, commands } = ctx
  const { skills, warnings } = await discoverSkills(preset.home, workspace)
  for (const warning of warnings) preset.warn(warning)
  // A project's skill needs no grant, and must not get one: its folder may be a link to anywhere.
  for (const { folder, isPersonal } of skills) if (isPersonal) workspace.grantRead(folder)

  const whyForbidden: WhyForbidden = (agent, skill) => ctx.bail('tool/choice', agent, 'skill', skill.name)
  // Last, so that a skill never takes the name of another plugin's command.
  ctx.on('preset/ready', () => {
    for (const skill of skills.filter(({ isHiddenFromUser }) => !isHiddenFromUser)) {
      const command = skillCommand(skill, workspace, whyForbidden)
      if (commands.list().every((other) => other.name !== command.name)) commands.register(command)
      else preset.warn(`/${command.name} is another command, and does not run the skill in ${skill.folder}.`)
    }
  })

  const offered = skills.filter(({ isManual }) => !isManual)
  if (offered.length === 0) {
    const places = '.agents/skills or .claude/skills, in the project or your home folder, or in $TACKLE_HOME/skills'
    ctx.tools.unavailable('skill', `there are no skills for a model. Put NAME/SKILL.md in ${places}.`)
    return
  }
  const { warning } = listSkills(offered, config.maxListBytes)
  if (warning) preset.warn(warning)
  ctx.tools.register(skillTool(offered, workspace, whyForbidden))
  ctx.prompt.section((agent, tools) => {
    const allowed = tools.has('skill') ? offered.filter((skill) => !whyForbidden(agent, skill)) : []
    return allowed.length > 0 ? listSkills(allowed, config.maxListBytes).text : undefined
  })
}
