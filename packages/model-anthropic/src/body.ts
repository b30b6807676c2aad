import type {
  ContentBlockParam,
  ImageBlockParam,
  MessageCreateParamsStreaming,
  MessageParam,
  TextBlockParam,
  Tool,
} from '@anthropic-ai/sdk/resources/messages'
import type { AssistantPart, Content, Message, ModelRequest } from '@tackle/host'
import { JsonCache, jsonPieces } from '@tackle/http'
import { isObject, type JsonObject } from '@tackle/plumbing'
import { thinkingFields } from './thinking.ts'

type Input = Exclude<Message, { role: 'assistant' }>

const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'] as const
const USUAL_OUTPUT_TOKENS = 32_000
const CACHED = { type: 'ephemeral' } as const

const cache = new JsonCache()

export function requestBody(request: ModelRequest, rowsLimit: number | undefined): Buffer[] {
  const { model, provider, system, maxOutputTokens } = request
  const usualLimit = rowsLimit ?? request.defaultOutputTokens ?? USUAL_OUTPUT_TOKENS
  const fields = {
    model: model.name,
    max_tokens: usualLimit,
    stream: true,
    // This mark follows the end of the conversation by itself, so no message changes from step to step.
    cache_control: CACHED,
    // This one covers the tools too, and lets a new session start from the cache.
    system: system ? [{ type: 'text', text: system, cache_control: CACHED }] : undefined,
  } satisfies Omit<MessageCreateParamsStreaming, 'messages'>
  // A thinking budget has to be below max_tokens, and so does not fit a short answer.
  const limit = maxOutputTokens && { max_tokens: maxOutputTokens, thinking: null }
  const thinking = thinkingFields(request, Number(provider.body?.max_tokens ?? usualLimit))
  const tools = request.tools.map((tool) =>
    cache.get(tool, [], (): Tool => {
      return { name: tool.name, description: tool.description, input_schema: { type: 'object', ...tool.parameters } }
    }),
  )
  return jsonPieces({ ...fields, ...provider.body, ...limit, ...thinking }, { tools, messages: conversation(request) })
}

function conversation({ messages, model, resetAt }: ModelRequest): Buffer[] {
  const items: Buffer[] = []
  let inputs: Input[] = []
  const flushInputs = () => {
    // The results of one reply, and whatever the user added, go in one message.
    const [first, ...others] = inputs
    if (first) items.push(cache.get(first, others, () => inputsToWire(inputs)))
    inputs = []
  }
  for (const [index, message] of messages.entries()) {
    if (message.role !== 'assistant') {
      inputs.push(message)
      continue
    }
    // Thinking is signed for one model, and for all that came before it.
    const keepsThinking = index >= resetAt && message.model === model.label
    // The API refuses a message with nothing in it.
    if (message.content.every((part) => isDropped(part, keepsThinking))) continue
    flushInputs()
    items.push(cache.get(message, [keepsThinking], () => replyToWire(message.content, keepsThinking)))
  }
  flushInputs()
  return items
}

function inputsToWire(inputs: Input[]): MessageParam {
  const content = inputs.flatMap((message): ContentBlockParam[] => {
    const blocks = contentToWire(message.content)
    if (message.role === 'user') return blocks
    return [{ type: 'tool_result', tool_use_id: message.id, content: blocks, is_error: message.isError }]
  })
  return { role: 'user', content }
}

function contentToWire(content: Content[]): (TextBlockParam | ImageBlockParam)[] {
  const blocks = content.flatMap((part): (TextBlockParam | ImageBlockParam)[] => {
    if (part.type === 'text') return textToWire(part.text)
    const type = IMAGE_TYPES.find((candidate) => candidate === part.mimeType)
    if (!type) return textToWire(`[An image was left out here: the model does not take ${part.mimeType}.]`)
    return [{ type: 'image', source: { type: 'base64', media_type: type, data: part.data } }]
  })
  return blocks.length > 0 ? blocks : textToWire('(no output)')
}

function replyToWire(parts: AssistantPart[], keepsThinking: boolean) {
  return { role: 'assistant', content: parts.filter((part) => !isDropped(part, keepsThinking)).map(partToWire) }
}

function isDropped(part: AssistantPart, keepsThinking: boolean): boolean {
  if (part.type === 'reasoning') return !keepsThinking || !isObject(part.native) || !part.native.type
  return part.type === 'text' && !part.text.trim()
}

function partToWire(part: AssistantPart): ContentBlockParam | JsonObject {
  if (part.type === 'text') return { type: 'text', text: part.text }
  if (part.type === 'tool_call') {
    return { type: 'tool_use', id: part.id, name: part.name, input: JSON.parse(part.arguments) }
  }
  const block = isObject(part.native) ? part.native : {}
  return block.type === 'thinking' ? { ...block, thinking: part.text } : block
}

function textToWire(text: string): TextBlockParam[] {
  return text.trim() ? [{ type: 'text', text }] : []
}
