import type { Context } from '@tackle/host'
import * as z from 'zod'
import { grepTool } from './tool.ts'

export const name = 'tool-grep'
export const inject = ['tools', 'workspace']

export const Config = z.strictObject({
  engine: z
    .enum(['auto', 'ripgrep', 'builtin'])
    .default('auto')
    .describe('`auto` takes the packaged ripgrep, else one on PATH, else the built-in engine.'),
  timeoutMs: z.int().positive().default(30_000).describe('How long one search may take.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  ctx.tools.register(grepTool(ctx.workspace, config))
}
