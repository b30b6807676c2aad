import type { Context } from '@tackle/host'
import * as z from 'zod'
import { discoverSkills } from './discover.ts'
import { listSkills, skillTool } from './tool.ts'

export const name = 'skills'
export const inject = ['tools', 'prompt', 'preset', 'workspace']
export const Config = z.strictObject({})

export async function apply(ctx: Context): Promise<void> {
  const { workspace, preset } = ctx
  const { skills, warnings } = await discoverSkills(preset.home, workspace)
  for (const warning of warnings) preset.warn(warning)
  if (skills.length === 0) {
    const places = '.agents/skills or .claude/skills in the project, or in $TACKLE_HOME/skills'
    ctx.tools.unavailable('skill', `there are no skills. Put NAME/SKILL.md in ${places}.`)
    return
  }
  // A project's skill needs no grant, and must not get one: its folder may be a link to anywhere.
  for (const { folder, isPersonal } of skills) if (isPersonal) workspace.grantRead(folder)
  ctx.tools.register(skillTool(skills, workspace))
  ctx.prompt.section((_agent, tools) => (tools.has('skill') ? listSkills(skills) : undefined))
}
