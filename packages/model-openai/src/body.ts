import { type AssistantPart, type Content, type Message, type Model, type ModelRequest, textOf } from '@tackle/host'
import { JsonCache, jsonBody, jsonBytes } from '@tackle/http'
import { isObject } from '@tackle/plumbing'
import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
  ChatCompletionTool,
} from 'openai/resources/chat/completions'
import { dialects } from './providers.ts'

type Role<R> = Extract<Message, { role: R }>

const cache = new JsonCache()

export function requestBody(request: ModelRequest): Buffer {
  const { model, provider, system, maxOutputTokens } = request
  const fields = {
    model: model.name,
    stream: true,
    stream_options: { include_usage: true },
  } satisfies Partial<ChatCompletionCreateParamsStreaming>
  const limit = maxOutputTokens && { [outputLimitField(request)]: maxOutputTokens }
  const tools = request.tools.map((tool) =>
    cache.get(tool, [], (): ChatCompletionTool => ({ type: 'function', function: tool })),
  )
  const opening = system ? [jsonBytes({ role: 'system', content: system } satisfies ChatCompletionMessageParam)] : []
  return jsonBody({ ...fields, ...provider.body, ...limit }, { tools, messages: opening.concat(conversation(request)) })
}

function outputLimitField({ provider }: ModelRequest): keyof ChatCompletionCreateParamsStreaming {
  if (provider.body?.max_completion_tokens) return 'max_completion_tokens'
  return dialects[provider.name]?.outputLimitField ?? 'max_tokens'
}

function conversation({ messages, model }: ModelRequest): Buffer[] {
  const items: Buffer[] = []
  let withImages: Role<'tool'>[] = []
  for (const [index, message] of messages.entries()) {
    items.push(cache.get(message, [model.label], () => toWire(message, model)))
    if (message.role === 'tool' && hasImage(message.content)) withImages.push(message)
    // A result takes only text, and nothing may come between the results of one reply.
    if (withImages.length > 0 && messages[index + 1]?.role !== 'tool') {
      items.push(cache.get(message.content, withImages, () => imagesOf(withImages)))
      withImages = []
    }
  }
  return items
}

function toWire(message: Message, model: Model): ChatCompletionMessageParam {
  if (message.role === 'assistant') return replyToWire(message, model)
  const { content } = message
  if (message.role === 'user') {
    return { role: 'user', content: hasImage(content) ? content.map(partToWire) : textOf(content) }
  }
  const note = hasImage(content) ? '\n(The image follows these results.)' : ''
  return { role: 'tool', tool_call_id: message.id, content: textOf(content) + note || '(no output)' }
}

function replyToWire({ content, model: author }: Role<'assistant'>, model: Model): ChatCompletionAssistantMessageParam {
  const dialect = dialects[model.provider]
  // What a server adds to its replies means nothing to another, which may refuse it.
  const isOwn = author.startsWith(`${model.provider}/`)
  const nativeOf = (part: AssistantPart | undefined) =>
    isOwn && part && 'native' in part && isObject(part.native) ? part.native : {}
  const calls = content
    .filter((part) => part.type === 'tool_call')
    .map((call, index) => ({
      id: call.id,
      type: 'function' as const,
      function: { name: call.name, arguments: call.arguments },
      extra_content: nativeOf(call).extra_content ?? (index === 0 ? dialect?.unsignedCall : undefined),
    }))
  const reasoning = content.find((part) => part.type === 'reasoning')
  const { field, details } = nativeOf(reasoning)
  return {
    role: 'assistant',
    content: textOf(content),
    ...(dialect?.needsReasoning && !isOwn && { reasoning_content: '' }),
    ...(typeof field === 'string' && { [field]: reasoning?.text }),
    ...(author === model.label && Array.isArray(details) && { reasoning_details: details }),
    ...(calls.length > 0 && { tool_calls: calls }),
  }
}

function imagesOf(results: Role<'tool'>[]): ChatCompletionMessageParam {
  const parts = results.flatMap(({ id, name, content }): Content[] => [
    { type: 'text', text: `From the result of ${name} (${id}):` },
    ...content.filter((part) => part.type === 'image'),
  ])
  return { role: 'user', content: parts.map(partToWire) }
}

function partToWire(part: Content): ChatCompletionContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text }
  return { type: 'image_url', image_url: { url: `data:${part.mimeType};base64,${part.data}` } }
}

function hasImage(content: Content[]): boolean {
  return content.some((part) => part.type === 'image')
}
