import type { Context } from '@tackle/host'
import * as z from 'zod'
import { Compactor } from './compactor.ts'

export const name = 'compaction'
export const inject = ['commands', 'models']
export const Config = z.strictObject({
  threshold: z
    .number()
    .min(0.2)
    .max(0.95)
    .default(0.8)
    .describe('The share of the context window at which to compact.'),
  atTokens: z
    .number()
    .int()
    .min(4000)
    .optional()
    .describe('Compact at this many tokens, though the window has room for more. Off by default.'),
  maxAttempts: z
    .number()
    .int()
    .min(0)
    .max(8)
    .default(4)
    .describe('How often a request that overflows is made smaller.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  const { models } = ctx
  const compactor = new Compactor(config, ({ model }) => model && models.facts(model).contextWindow)
  ctx.on('agent/open', (agent) => void compactor.track(agent))
  ctx.on('request/before', (agent, signal) => compactor.beforeRequest(agent, signal))
  ctx.on('request/error', (agent, error, signal) => compactor.afterError(agent, error, signal))
  ctx.commands.register({
    name: 'compact',
    description: 'Summarise the conversation so far. Add what the summary should keep.',
    async run(agent, focus, signal) {
      const report = await compactor.compact(agent, { cause: 'asked', focus: focus.trim(), signal })
      return report ? `Compacted: ${report}. The log keeps everything.` : 'There is nothing to compact.'
    },
  })
}
