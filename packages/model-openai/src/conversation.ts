import { type AssistantPart, type Content, type Message, type ModelRequest, textOf } from '@tackle/host'
import { JsonCache } from '@tackle/http'
import { isObject, type JsonObject, storeKey } from '@tackle/plumbing'
import type { ChatCompletionContentPart, ChatCompletionMessageParam } from 'openai/resources/chat/completions'

type Role<Name> = Extract<Message, { role: Name }>

const SHORT_ID = /^[a-zA-Z0-9]{9}$/
const BRIDGE = toBytes({ role: 'assistant', content: 'I have the results.' })

const cache = new JsonCache()

/** The system text and the messages, in a form and an order that a strict server takes. */
export function conversation(request: ModelRequest): Buffer[] {
  const { system, model, provider } = request
  const { shortCallIds, needsReasoning, replyAfterResults } = provider.quirks ?? {}
  const inputs = [model.label, shortCallIds, needsReasoning]
  const items = system ? [toBytes({ role: 'system', content: system })] : []
  for (const { reply, results, prompts } of exchangesOf(request.messages)) {
    if (reply) items.push(cache.get(reply, inputs, () => replyToWire(reply, request)))
    for (const result of results) {
      items.push(cache.get(result, [...inputs, reply], () => resultToWire(result, wireId(result.id, reply, request))))
    }
    if (prompts.length === 0 && !results.some(({ content }) => hasImage(content))) continue
    // A result takes only text, and nothing may come between the results of one reply.
    const withImages = results.filter(({ content }) => hasImage(content))
    const [first] = [...withImages, ...prompts]
    if (!first) continue
    if (replyAfterResults && results.length > 0) items.push(BRIDGE)
    const content = () => [...withImages.flatMap(imagesOf), ...prompts.flatMap((prompt) => prompt.content)]
    items.push(cache.get(first.content, [...withImages, ...prompts], () => userToWire(content())))
  }
  return items
}

/** A reply, its results, and what the user said before the next. */
interface Exchange {
  reply?: Role<'assistant'>
  results: Role<'tool'>[]
  prompts: Role<'user'>[]
}

function exchangesOf(messages: readonly Message[]): Exchange[] {
  let current: Exchange = { results: [], prompts: [] }
  const exchanges = [current]
  for (const message of messages) {
    if (message.role === 'user') current.prompts.push(message)
    else if (message.role === 'tool') current.results.push(message)
    else if (message.content.some(isSaid)) {
      current = { reply: message, results: [], prompts: [] }
      exchanges.push(current)
    }
  }
  return exchanges
}

/** Strict servers refuse a reply with neither text nor a call. */
function isSaid(part: AssistantPart): boolean {
  return part.type === 'tool_call' || (part.type === 'text' && part.text.trim() !== '')
}

function userToWire(content: Content[]): ChatCompletionMessageParam {
  return { role: 'user', content: hasImage(content) ? content.map(partToWire) : textOf(content) }
}

function resultToWire({ content }: Role<'tool'>, id: string): ChatCompletionMessageParam {
  const note = hasImage(content) ? '\n(The image follows these results.)' : ''
  return { role: 'tool', tool_call_id: id, content: textOf(content) + note || '(no output)' }
}

function replyToWire(reply: Role<'assistant'>, request: ModelRequest): JsonObject {
  const { needsReasoning, unsignedCall } = request.provider.quirks ?? {}
  const calls = reply.content
    .filter((part) => part.type === 'tool_call')
    .map((call, index) => ({
      id: wireId(call.id, reply, request),
      type: 'function',
      function: { name: call.name, arguments: call.arguments },
      extra_content: nativeOf(call, reply, request).extra_content ?? (index === 0 ? unsignedCall : undefined),
    }))
  const reasoning = reply.content.find((part) => part.type === 'reasoning')
  const { field, details } = nativeOf(reasoning, reply, request)
  return {
    role: 'assistant',
    content: textOf(reply.content),
    ...(needsReasoning && { reasoning_content: '' }),
    ...(typeof field === 'string' && reasoningToWire(field, reasoning?.text ?? '', textOf(reply.content))),
    ...(reply.model === request.model.label && Array.isArray(details) && { reasoning_details: details }),
    ...(calls.length > 0 && { tool_calls: calls }),
  }
}

/** Reasoning goes back the way that it came. */
function reasoningToWire(field: string, reasoning: string, text: string): JsonObject {
  if (field !== 'thinking') return { [field]: reasoning }
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] }
  return { content: text ? [thinking, { type: 'text', text }] : [thinking] }
}

/** What a server adds to its replies means nothing to another, which may refuse it. */
function nativeOf(part: AssistantPart | undefined, reply: Role<'assistant'>, { model }: ModelRequest): JsonObject {
  return reply.model.startsWith(`${model.provider}/`) && isObject(part?.native) ? part.native : {}
}

function wireId(id: string, reply: Role<'assistant'> | undefined, request: ModelRequest): string {
  if (request.provider.quirks?.shortCallIds) {
    return SHORT_ID.test(id) ? id : storeKey(id).slice(0, 9)
  }
  const call = reply?.content.find((part) => part.type === 'tool_call' && part.id === id)
  const own = reply && nativeOf(call, reply, request).id
  return typeof own === 'string' ? own : id
}

function imagesOf({ id, name, content }: Role<'tool'>): Content[] {
  const images = content.filter((part) => part.type === 'image')
  return [{ type: 'text', text: `From the result of ${name} (${id}):` }, ...images]
}

function partToWire(part: Content): ChatCompletionContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text }
  return { type: 'image_url', image_url: { url: `data:${part.mimeType};base64,${part.data}` } }
}

function hasImage(content: Content[]): boolean {
  return content.some((part) => part.type === 'image')
}

function toBytes(message: ChatCompletionMessageParam): Buffer {
  return Buffer.from(JSON.stringify(message))
}
