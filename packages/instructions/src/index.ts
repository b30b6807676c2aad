import type { Context } from '@tackle/host'
import type {} from '@tackle/workspace'
import * as z from 'zod'
import { foldersAbove, foldersDownTo } from './folders.ts'
import { inSystemText, tellOfFolders } from './nested.ts'
import { type Limits, present, readInstructions } from './read.ts'

export const name = 'instructions'
export const inject = ['tools', 'prompt', 'preset', 'workspace']
export const Config = z.strictObject({
  maxBytes: z
    .int()
    .min(1)
    .max(1024 * 1024)
    .default(32 * 1024)
    .describe('The most that is read from all the files together.'),
  importFrom: z
    .array(z.string().min(1))
    .default([])
    .describe("Files or folders outside the project that the project's @imports may reach."),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  const { home, cwd } = ctx.preset
  const { workspace, tools } = ctx
  const folders = foldersDownTo(cwd)
  const limits: Limits = {
    home,
    project: folders[0] ?? cwd,
    confinedTo: workspace.confined ? cwd : undefined,
    importFrom: config.importFrom.map((path) => workspace.realPath(path)),
    maxBytes: config.maxBytes,
    fallbackEncodings: workspace.fallbackEncodings,
    isProtected: (path) => workspace.namesOf(path).some((name) => workspace.isProtected(name)),
  }

  ctx.prompt.section((agent) => {
    const { files, warnings } = readInstructions([home, ...folders], limits)
    for (const warning of warnings) agent.warn(warning)
    for (const { real } of files) inSystemText(agent.session).add(real)
    return files.map(present).join('\n\n')
  })

  tools.onResult(({ name: called, args, agent }, result) => {
    if (!result.ok || !agent.busy) return undefined
    const access = tools
      .all()
      .find((tool) => tool.name === called)
      ?.access?.(args, agent)
    const touched = [...(access?.read ?? []), ...(access?.write ?? [])].map((path) => workspace.realPath(path))
    const reached = new Set(touched.flatMap((file) => foldersAbove(file, limits.project)))
    const subfolders = [...reached].filter((folder) => !folders.includes(folder))
    tellOfFolders(agent, subfolders, limits)
    return undefined
  })
}
