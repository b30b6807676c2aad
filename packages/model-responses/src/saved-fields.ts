import type { ModelRequest } from '@tackle/host'
import { isObject, type JsonObject } from '@tackle/plumbing'

/** The fields of chat completions that this API has nothing for. */
const CHAT_ONLY = [
  'audio',
  'frequency_penalty',
  'logit_bias',
  'logprobs',
  'modalities',
  'n',
  'prediction',
  'presence_penalty',
  'seed',
  'stop',
  'web_search_options',
]

/** A provider's `body` in this API's terms. It may have been written for chat completions. */
export function savedFields(body: JsonObject = {}): JsonObject {
  const {
    max_tokens: maxTokens,
    max_completion_tokens: maxCompletionTokens,
    reasoning_effort: effort,
    response_format: format,
    verbosity,
    stream_options: _streamOptions,
    ...others
  } = body
  const fields = Object.fromEntries(Object.entries(others).filter(([name]) => !CHAT_ONLY.includes(name)))
  fields.max_output_tokens ??= maxCompletionTokens ?? maxTokens
  fields.tool_choice = flatten(fields.tool_choice, 'function')
  if (effort) fields.reasoning = { effort, ...objectOf(fields.reasoning) }
  if (format || verbosity) fields.text = { format: flatten(format, 'json_schema'), verbosity, ...objectOf(fields.text) }
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined))
}

export function warnOfDroppedFields({ provider, session, warn }: ModelRequest): void {
  const dropped = CHAT_ONLY.filter((name) => (provider.body?.[name] ?? null) !== null)
  if (dropped.length === 0) return
  const warned = session.state('model-responses/warned', () => new Set<string>())
  if (warned.has(provider.name)) return
  warned.add(provider.name)
  const advice = `To use chat completions, set providers.${provider.name}.api to openai.`
  warn(`The Responses API has no ${dropped.join(', ')}, so that part of "body" is not sent. ${advice}`)
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {}
}

/** Chat completions nest under a key what this API has beside the `type`. */
function flatten(value: unknown, key: string): unknown {
  if (!isObject(value)) return value
  const { [key]: nested, ...outer } = value
  return { ...outer, ...objectOf(nested) }
}
