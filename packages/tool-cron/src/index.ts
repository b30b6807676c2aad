import type {} from '@tackle/channels'
import type { Context } from '@tackle/host'
import type {} from '@tackle/workspace'
import * as z from 'zod'
import { cronTool } from './tool.ts'

export const name = 'tool-cron'
export const inject = ['tools', 'preset', 'agents', 'workspace']
export const Config = z.strictObject({
  timeoutMs: z
    .int()
    .min(1)
    .max(24 * 3_600_000)
    .default(15 * 60_000)
    .describe('The longest that one run may take.'),
})

export function apply(ctx: Context, { timeoutMs }: z.output<typeof Config>): void {
  const tool = cronTool(ctx, timeoutMs)
  ctx.tools.register(tool)
  // A job keeps its creator's settings, and those would not hold a subagent to its ancestors' limits.
  ctx.tools.filter((other, agent) => (other === tool && agent.parent ? 'a subagent cannot schedule' : undefined))

  ctx.on('serve', async (present, signal) => {
    if (ctx.workspace.readOnly) return ctx.preset.warn('No job runs in read-only mode.')
    const { createWorker, JobStore, serveJobs } = await import('./jobs.ts')
    const worker = createWorker({ ctx, present, timeoutMs })
    await serveJobs(new JobStore(ctx.preset), worker, (text) => ctx.preset.warn(text), signal)
  })
}
