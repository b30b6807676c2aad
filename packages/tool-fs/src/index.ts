import type { Context } from '@tackle/host'
import * as z from 'zod'
import { editFileTool } from './edit.ts'
import { globFilesTool } from './glob.ts'
import { listFilesTool } from './list.ts'
import { readFileTool } from './read.ts'
import { writeFileTool } from './write.ts'

export const name = 'tool-fs'
export const inject = ['tools', 'workspace', 'preset']
export const Config = z.strictObject({})

export function apply(ctx: Context): void {
  const { tools, workspace } = ctx
  tools.register(readFileTool(workspace, ctx.preset.home))
  for (const tool of [writeFileTool, editFileTool, listFilesTool, globFilesTool]) {
    tools.register(tool(workspace))
  }
}
