import type { ModelRequest, Quirks } from '@tackle/host'
import { JsonCache, jsonPieces } from '@tackle/http'
import { isObject, type JsonObject } from '@tackle/plumbing'
import type { ChatCompletionCreateParamsStreaming, ChatCompletionTool } from 'openai/resources/chat/completions'
import { conversation } from './conversation.ts'

const USUAL_REASONING: NonNullable<Quirks['reasoning']> = {
  off: { reasoning_effort: 'none' },
  levelField: 'reasoning_effort',
}
/** At the highest efforts the model's own limit stands. */
const BUDGETS: Record<string, number | undefined> = { low: 2048, medium: 8192, high: 32_768 }

const cache = new JsonCache()

export function requestBody(request: ModelRequest): Buffer[] {
  const { model, provider, maxOutputTokens, defaultOutputTokens } = request
  const { needsOutputLimit, cachesOnRequest } = provider.quirks ?? {}
  const usual = {
    model: model.name,
    stream: true,
    stream_options: { include_usage: true },
  } satisfies Partial<ChatCompletionCreateParamsStreaming>
  const limitField = outputLimitField(request)
  const fields = {
    ...usual,
    ...(needsOutputLimit && { [limitField]: defaultOutputTokens }),
    // This mark follows the end of the conversation by itself, so no message changes from step to step.
    ...(cachesOnRequest && model.name.includes(cachesOnRequest) && { cache_control: { type: 'ephemeral' } }),
    ...provider.body,
    ...(maxOutputTokens && { [limitField]: maxOutputTokens }),
  }
  const tools = request.tools.map((tool) =>
    cache.get(tool, [], (): ChatCompletionTool => ({ type: 'function', function: tool })),
  )
  return jsonPieces(withEffort(fields, request), { tools, messages: conversation(request) })
}

function outputLimitField({ provider }: ModelRequest): keyof ChatCompletionCreateParamsStreaming {
  if (provider.body?.max_completion_tokens) return 'max_completion_tokens'
  return provider.quirks?.outputLimitField ?? 'max_tokens'
}

function withEffort(fields: JsonObject, { effort, facts, provider }: ModelRequest): JsonObject {
  if (!effort) return fields
  const { on = {}, off, levelField, budgetField } = provider.quirks?.reasoning ?? USUAL_REASONING
  if (effort === 'off') return merge(fields, off)
  const switchedOn = merge(fields, on)
  // Where there are both, a level is for the models that are known to take one.
  const takesLevel = facts?.efforts ? !facts.efforts.includes('on') : !budgetField
  if (effort === 'on') return switchedOn
  if (!levelField || !takesLevel) return budgetField ? { [budgetField]: BUDGETS[effort], ...switchedOn } : switchedOn
  const [outer = '', inner] = levelField.split('.')
  return merge(switchedOn, { [outer]: inner ? { [inner]: effort } : effort })
}

/** An object in the user's `body` keeps its other keys. */
function merge(fields: JsonObject, more: object): JsonObject {
  const entries = Object.entries(more).map(([key, value]) => {
    const saved = fields[key]
    return [key, isObject(saved) && isObject(value) ? { ...saved, ...value } : value]
  })
  return { ...fields, ...Object.fromEntries(entries) }
}
