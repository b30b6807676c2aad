import { type Agent, defineTool, type Tool, ToolError } from '@tackle/host'
import { didYouMean } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { readSkill, type Skill } from './discover.ts'
import { SHORT_SKILL } from './short.ts'

/** Why the agent may not use a skill, if it may not. */
export type WhyForbidden = (agent: Agent, skill: Skill) => string | undefined

export function requireAllowed(agent: Agent, skill: Skill, whyForbidden: WhyForbidden): void {
  const reason = whyForbidden(agent, skill)
  if (reason) throw new ToolError('denied', `The skill "${skill.name}" may not be used: ${reason}.`)
}

export function skillTool(skills: readonly Skill[], workspace: Workspace, whyForbidden: WhyForbidden): Tool {
  return defineTool({
    name: 'skill',
    description: "Load one of the listed skills: its instructions, and the folder that holds the skill's files.",
    short: SHORT_SKILL,
    parameters: { name: z.string() },
    readOnly: true,
    keepResult: true,
    isConcurrencySafe: () => true,
    output: {
      schema: z.object({ name: z.string(), folder: z.string(), body: z.string() }),
      render: (_args, skill) => [{ type: 'text', text: presentSkill(skill) }],
    },
    display: { title: ({ name }) => name },
    async execute({ name }, { agent }) {
      const skill = skills.find((candidate) => candidate.name === name)
      const names = skills.filter((other) => !whyForbidden(agent, other)).map((candidate) => candidate.name)
      if (!skill) throw new Error(`There is no skill "${name}". ${didYouMean(name, names)}`)
      requireAllowed(agent, skill, whyForbidden)
      return { name, folder: skill.folder, body: (await readSkill(skill, workspace)).body }
    },
  })
}

export function presentSkill({ folder, body }: { folder: string; body: string }): string {
  const products = "Put what you make in the working folder, not in the skill's."
  return `${products} The skill's folder, to which its paths are relative: ${folder}\n\n${body}`
}
