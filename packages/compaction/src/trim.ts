import { type AssistantPart, BYTES_PER_TOKEN, type Content, type Message, textOf } from '@tackle/host'
import { clip } from '@tackle/text'
import type { Budget } from './budget.ts'

/** A result this short costs little more than the note that would replace it. */
const SHORT_RESULT_LENGTH = 200
const MIN_CLIP_BYTES = 256
const CLIP_STEP = 0.7
const DROPPED: Content = { type: 'text', text: '[Old output, dropped to save room.]' }
const IMAGE_DROPPED: Content = { type: 'text', text: '[An image, dropped to save room.]' }

/** Where the latest messages that fit in `tokens` start. A call stays with its results, and the last step always stays. */
export function recentStart(messages: readonly Message[], tokens: number, { sizeOf }: Budget): number {
  let start = messages.length
  let size = 0
  for (const [index, message] of [...messages.entries()].reverse()) {
    size += sizeOf([message])
    if (size > tokens && start < messages.length) break
    if (message.role !== 'tool') start = index
  }
  return start
}

export function dropOutput(message: Message): Message {
  if (message.role !== 'tool') return message
  const hasImage = message.content.some(({ type }) => type === 'image')
  return hasImage || textOf(message.content).length > SHORT_RESULT_LENGTH ? { ...message, content: [DROPPED] } : message
}

/** The last resort: cuts the middle out of the longest texts until all fit, or nothing more can be cut. */
export function clipToFit(messages: Message[], budget: Budget): Message[] {
  let result = messages
  let maxBytes = budget.room * BYTES_PER_TOKEN
  while (budget.sizeOf(result) > budget.room && maxBytes > MIN_CLIP_BYTES) {
    maxBytes *= CLIP_STEP
    result = messages.map((message) => clipMessage(message, maxBytes, budget))
  }
  return result
}

export function clipText(text: string, maxBytes: number): string {
  return clip(text, { maxBytes: Math.max(MIN_CLIP_BYTES, Math.floor(maxBytes)) }).text
}

export function clipContent(part: Content, maxBytes: number): Content {
  if (part.type === 'text') return { type: 'text', text: clipText(part.text, maxBytes) }
  return part.data.length > maxBytes ? IMAGE_DROPPED : part
}

function clipMessage(message: Message, maxBytes: number, { isTask }: Budget): Message {
  if (message.role === 'assistant') {
    return { ...message, content: message.content.map((part) => clipReplyPart(part, maxBytes)) }
  }
  const content = message.content.map((part) => (isTask(part) ? part : clipContent(part, maxBytes)))
  return { ...message, content }
}

function clipReplyPart(part: AssistantPart, maxBytes: number): AssistantPart {
  if (part.type !== 'tool_call') return { ...part, text: clipText(part.text, maxBytes) }
  if (Buffer.byteLength(part.arguments) <= maxBytes) return part
  // The arguments have to stay valid JSON.
  const clipValue = (_key: string, value: unknown) => (typeof value === 'string' ? clipText(value, maxBytes) : value)
  return { ...part, arguments: JSON.stringify(JSON.parse(part.arguments), clipValue) }
}
