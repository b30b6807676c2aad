import { defineTool, type Tool } from '@tackle/host'
import { didYouMean } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { readSkill, type Skill } from './discover.ts'

export function skillTool(skills: readonly Skill[], workspace: Workspace): Tool {
  return defineTool({
    name: 'skill',
    description: "Load one of the listed skills: its instructions, and the folder that holds the skill's files.",
    parameters: { name: z.string() },
    readOnly: true,
    isConcurrencySafe: () => true,
    output: {
      schema: z.object({ name: z.string(), folder: z.string(), body: z.string() }),
      render: (_args, { folder, body }) => [
        { type: 'text', text: `The skill's folder, to which its paths are relative: ${folder}\n\n${body}` },
      ],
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

export function listSkills(skills: readonly Skill[]): string {
  const lines = skills.map(({ name, description }) => `- ${name}: ${description}`)
  return ['Skills. When a task fits one, load it with the skill tool first:', ...lines].join('\n')
}
