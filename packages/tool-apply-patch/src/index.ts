import type { Context } from '@tackle/host'
import * as z from 'zod'
import { applyPatchTool } from './tool.ts'

export const name = 'tool-apply-patch'
export const inject = ['tools', 'workspace']
export const Config = z.strictObject({})

export function apply(ctx: Context): void {
  ctx.tools.register(applyPatchTool(ctx.workspace))
}
