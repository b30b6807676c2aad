import type { MessageCreateParamsStreaming } from '@anthropic-ai/sdk/resources/messages'
import type { ModelRequest } from '@tackle/host'
import { isObject } from '@tackle/plumbing'

type Fields = Pick<MessageCreateParamsStreaming, 'thinking' | 'output_config'>

const BUDGETS = { low: 2048, on: 8192, medium: 8192, high: 16_384, xhigh: 32_768, max: 65_536 }
const MIN_BUDGET = 1024
/** The rest of the output limit is for the answer. */
const MAX_BUDGET_SHARE = 0.75

/** The fields that ask for an effort. Newer models take a level, and older ones a budget of tokens. */
export function thinkingFields(request: ModelRequest, maxTokens: number): Fields {
  const { effort, facts, provider, maxOutputTokens } = request
  if (!effort) return {}
  if (effort === 'off') return { thinking: { type: 'disabled' } }
  if (facts?.efforts?.includes('on')) {
    const budget = Math.min(BUDGETS[effort], Math.floor(maxTokens * MAX_BUDGET_SHARE))
    if (maxOutputTokens || budget < MIN_BUDGET) return {}
    return { thinking: { type: 'enabled', budget_tokens: budget } }
  }
  // Without `display` the newest models send no text of their thinking.
  const thinking = { type: 'adaptive', display: 'summarized' } as const
  if (effort === 'on') return { thinking }
  const saved = provider.body?.output_config
  return { thinking, output_config: { ...(isObject(saved) && saved), effort } }
}
