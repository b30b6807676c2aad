import type { Context } from '@tackle/host'
import * as z from 'zod'
import { presentAsCode, runCodeTool } from './tool.ts'

export const name = 'code-mode'
export const inject = ['tools']
export const Config = z.strictObject({
  timeoutMs: z.int().min(1).default(1_800_000).describe('The length of a run with its calls, less waits for the user.'),
  cpuMs: z.int().min(1).default(10_000).describe('How long the code itself may compute in a run.'),
  memoryMb: z.int().min(16).max(2048).default(128).describe("The sandbox's memory."),
  maxCalls: z.int().min(1).default(1000).describe('Tool calls in a run.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  ctx.tools.register(runCodeTool(config))
  ctx.tools.present(presentAsCode)
}
