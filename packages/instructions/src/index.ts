import type { Context } from '@tackle/host'
import type {} from '@tackle/workspace'
import * as z from 'zod'
import { readInstructions } from './read.ts'

export const name = 'instructions'
export const inject = ['prompt', 'preset', 'workspace']
export const Config = z.strictObject({
  maxBytes: z
    .int()
    .min(1)
    .max(1024 * 1024)
    .default(32 * 1024)
    .describe('The most that is read from all the files together.'),
})

export function apply(ctx: Context, { maxBytes }: z.output<typeof Config>): void {
  const { home, cwd } = ctx.preset
  const { workspace } = ctx
  const { fallbackEncodings } = workspace
  ctx.prompt.section((agent) => {
    const isProtected = (path: string) => workspace.isProtected(path)
    const { files, warnings } = readInstructions({ home, cwd, maxBytes, fallbackEncodings, isProtected })
    for (const warning of warnings) agent.warn(warning)
    return files.map(({ path, text }) => `Instructions from ${path}:\n${text}`).join('\n\n')
  })
}
