import type { Agent, Context } from '@tackle/host'
import * as z from 'zod'
import type { CompactOptions } from './compact.ts'
import { recordWindow, restoreWindow } from './window.ts'

export const name = 'compaction'
export const inject = ['commands', 'models']
export const Config = z.strictObject({
  threshold: z
    .number()
    .min(0.2)
    .max(0.95)
    .default(0.8)
    .describe('The share of the context window at which to compact.'),
  maxAttempts: z
    .number()
    .int()
    .min(0)
    .max(8)
    .default(4)
    .describe('How often a request that overflows is made smaller.'),
})

export function apply(ctx: Context, { threshold, maxAttempts }: z.output<typeof Config>): void {
  const { models } = ctx
  const stateOf = (agent: Agent) => agent.session.state(name, () => ({ model: agent.model, attempts: 0 }))
  const compact = async (agent: Agent, options: Omit<CompactOptions, 'threshold'>) =>
    (await import('./compact.ts')).compact(agent, { ...options, threshold })

  ctx.on('agent/open', (agent) => {
    stateOf(agent).model = agent.model
    restoreWindow(agent, models.providers())
  })

  ctx.on('request/before', async (agent, signal) => {
    const state = stateOf(agent)
    if (state.model !== agent.model) restoreWindow(agent, models.providers())
    state.model = agent.model
    state.attempts = 0
    if (agent.contextTokens > agent.contextWindow * threshold) await compact(agent, { cause: 'full', signal })
  })

  ctx.on('request/error', async (agent, error, signal) => {
    if (error.contextWindow) recordWindow(agent, models.providers())
    if (!error.overflow || ++stateOf(agent).attempts > maxAttempts) return false
    if (await compact(agent, { cause: 'overflow', signal })) return true
    agent.warn('Nothing more can be cut. Send a shorter message, use fewer tools, or choose a larger model.')
    return false
  })

  ctx.commands.register({
    name: 'compact',
    description: 'Summarise the conversation so far. Add what the summary should keep.',
    async run(agent, focus, signal) {
      const report = await compact(agent, { cause: 'asked', focus: focus.trim(), signal })
      return report ? `Compacted: ${report}. The log keeps everything.` : 'There is nothing to compact.'
    },
  })
}
