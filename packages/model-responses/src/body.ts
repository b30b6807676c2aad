import { type AssistantPart, type Content, type Message, type ModelRequest, textOf } from '@tackle/host'
import { JsonCache, jsonPieces } from '@tackle/http'
import type { JsonObject } from '@tackle/plumbing'
import type {
  FunctionTool,
  ResponseCreateParamsStreaming,
  ResponseInputImage,
  ResponseInputItem,
  ResponseInputText,
} from 'openai/resources/responses/responses'
import { objectOf, savedFields } from './saved-fields.ts'

const MIN_OUTPUT_TOKENS = 16

const cache = new JsonCache()

export function requestBody(request: ModelRequest): Buffer[] {
  const { model, provider, system, session, facts, maxOutputTokens, defaultOutputTokens } = request
  const usual = {
    model: model.name,
    stream: true,
    // Nothing stays on the server, so the reasoning comes to us, encrypted, and goes back with each request.
    store: false,
    include: facts?.efforts?.length === 0 ? undefined : ['reasoning.encrypted_content'],
    instructions: system || undefined,
    prompt_cache_key: session.header.id,
    max_output_tokens: provider.quirks?.needsOutputLimit ? defaultOutputTokens : undefined,
  } satisfies ResponseCreateParamsStreaming
  const saved = savedFields(provider.body)
  const fields = {
    ...usual,
    ...saved,
    ...reasoningField(request, objectOf(saved.reasoning)),
    ...(maxOutputTokens && { max_output_tokens: Math.max(MIN_OUTPUT_TOKENS, maxOutputTokens) }),
  }
  const tools = request.tools.map((tool) =>
    // Strict mode, the default here, would make every optional argument required.
    cache.get(tool, [], (): FunctionTool => ({ type: 'function', ...tool, strict: false })),
  )
  return jsonPieces(fields, {
    tools,
    input: request.messages.flatMap((message, index) => itemsOf(message, index, request)),
  })
}

function reasoningField({ effort, provider }: ModelRequest, saved: JsonObject): JsonObject {
  if (!effort) return {}
  if (effort === 'off') return { reasoning: { effort: 'none' } }
  const summary = provider.quirks?.hidesReasoning ? undefined : 'auto'
  return { reasoning: { summary, ...saved, ...(effort !== 'on' && { effort }) } }
}

function itemsOf(message: Message, index: number, { model, resetAt }: ModelRequest): Buffer[] {
  if (message.role !== 'assistant') return [cache.get(message, [], () => inputToWire(message))]
  const isOwn = message.model === model.label
  // Reasoning is encrypted for one model, and is refused unless what it led to follows it.
  const lastSaid = message.content.findLastIndex(isSaid)
  const keepsReasoning = isOwn && index >= resetAt
  return message.content
    .filter((part, position) => isSaid(part) || (keepsReasoning && position < lastSaid && itemOf(part)))
    .map((part) => cache.get(part, [isOwn], () => partToWire(part, isOwn)))
}

function isSaid(part: AssistantPart): boolean {
  return part.type === 'tool_call' || (part.type === 'text' && part.text.trim() !== '')
}

function itemOf(part: AssistantPart): unknown {
  return objectOf(part.native).item
}

function partToWire(part: AssistantPart, isOwn: boolean): unknown {
  if (part.type === 'reasoning') return itemOf(part)
  if (part.type === 'tool_call') {
    const { id, name, arguments: json } = part
    return { type: 'function_call', call_id: id, name, arguments: json } satisfies ResponseInputItem
  }
  const phase = isOwn ? objectOf(part.native).phase : undefined
  return { type: 'message', role: 'assistant', content: part.text, phase }
}

function inputToWire(message: Exclude<Message, { role: 'assistant' }>): ResponseInputItem {
  const { content } = message
  if (message.role === 'user') return { type: 'message', role: 'user', content: content.map(contentToWire) }
  const hasImage = content.some(({ type }) => type === 'image')
  const output = hasImage ? content.map(contentToWire) : textOf(content) || '(no output)'
  return { type: 'function_call_output', call_id: message.id, output }
}

function contentToWire(part: Content): ResponseInputText | ResponseInputImage {
  if (part.type === 'text') return { type: 'input_text', text: part.text }
  return { type: 'input_image', detail: 'auto', image_url: `data:${part.mimeType};base64,${part.data}` }
}
