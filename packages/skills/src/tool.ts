import { defineTool, type Tool } from '@tackle/host'
import { didYouMean } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { readSkill, type Skill } from './discover.ts'
import { SHORT_SKILL } from './short.ts'

export function skillTool(skills: readonly Skill[], workspace: Workspace): Tool {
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
    async execute({ name }) {
      const skill = skills.find((candidate) => candidate.name === name)
      const names = skills.map((candidate) => candidate.name)
      if (!skill) throw new Error(`There is no skill "${name}". ${didYouMean(name, names)}`)
      return { name, folder: skill.folder, body: (await readSkill(skill, workspace)).body }
    },
  })
}

export function presentSkill({ folder, body }: { folder: string; body: string }): string {
  const products = "Put what you make in the working folder, not in the skill's."
  return `${products} The skill's folder, to which its paths are relative: ${folder}\n\n${body}`
}
