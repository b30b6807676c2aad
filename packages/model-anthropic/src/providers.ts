import type { ModelFacts, Provider } from '@tackle/host'
import { knownModels } from './known-models.ts'

export const API = 'anthropic'

/** What holds for a Claude of the fifth line that is newer than the table. Its price is not guessed. */
const CLAUDE_5: ModelFacts = {
  contextWindow: 1_000_000,
  maxOutputTokens: 128_000,
  images: true,
  efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
}

export const providers: readonly Provider[] = [
  {
    name: 'anthropic',
    api: API,
    baseUrl: 'https://api.anthropic.com',
    keyVariable: 'ANTHROPIC_API_KEY',
    defaultModel: 'claude-sonnet-5-6',
    contextWindow: 200_000,
    knownModels: {
      ...knownModels.anthropic,
      'claude-sonnet-5*': CLAUDE_5,
      'claude-opus-5*': CLAUDE_5,
      'claude-haiku-5*': CLAUDE_5,
      'claude-fable-5*': CLAUDE_5,
      'claude-sonnet-4-5*': { maxOutputTokens: 64_000, images: true, efforts: ['off', 'on'] },
    },
  },
  {
    name: 'minimax',
    api: API,
    isRecent: true,
    baseUrl: 'https://api.minimaxi.com/anthropic',
    regions: { cn: 'https://api.minimaxi.com/anthropic', global: 'https://api.minimax.io/anthropic' },
    keyVariable: 'MINIMAX_API_KEY',
    defaultModel: 'MiniMax-M3',
    knownModels: knownModels.minimax,
  },
]
