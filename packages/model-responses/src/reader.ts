import type { IncomingHttpHeaders } from 'node:http'
import type { AssistantPart, ModelReply, ModelRequest } from '@tackle/host'
import { ApiError, parseEvent, type ReplyReader, requireToolSupport, stopReasonOf } from '@tackle/http'
import { Event, type Item, type Response } from './event.ts'

const DELTA_KINDS: Record<string, 'text' | 'reasoning' | undefined> = {
  'response.output_text.delta': 'text',
  'response.refusal.delta': 'text',
  'response.reasoning_text.delta': 'reasoning',
  'response.reasoning_summary_text.delta': 'reasoning',
}
const LAST_EVENT = /^response\.(completed|incomplete|failed|cancelled)$/

/** Reads one response, streamed or whole. Deltas are only shown: the reply is made of the finished items. */
export class ResponseReader implements ReplyReader<ModelReply> {
  state: ReplyReader<ModelReply>['state'] = 'waiting'
  private readonly request: ModelRequest
  private readonly items: Item[] = []
  private response: Response = {}
  private streamedText = ''

  constructor(request: ModelRequest) {
    this.request = request
  }

  begin(headers: IncomingHttpHeaders): Promise<void> {
    return requireToolSupport(this.request, headers)
  }

  read(data: string): void {
    if (data.trim() === '[DONE]') return
    const event: Event = parseEvent(Event, data)
    const { type, delta, item } = event
    if (!type) {
      if (event.output) this.finish(event, 'completed')
      return
    }
    const ending = LAST_EVENT.exec(type)?.[1]
    if (ending) this.finish(event.response ?? {}, ending)
    if (type === 'response.output_item.done' && item) this.items.push(item)
    if (type === 'response.reasoning_summary_part.done') this.request.onDelta('reasoning', '\n\n')
    if (typeof delta !== 'string') return
    // Reasoning with no summary is silent for long, so only a token starts the idle timeout.
    this.state = 'streaming'
    const kind = DELTA_KINDS[type]
    if (kind === 'text') this.streamedText += delta
    if (kind) this.request.onDelta(kind, delta)
  }

  result(): ModelReply {
    const { status, output, incomplete_details: details, usage: counts } = this.response
    const items = (output?.length ?? 0) > this.items.length ? (output ?? []) : this.items
    const isRefused = items.some(({ content }) => content?.some(({ type }) => type === 'refusal'))
    const reason = details?.reason ?? status ?? 'completed'
    const stopReason = isRefused ? 'refusal' : stopReasonOf(reason)
    // A filter can cut a reply in the middle, whose calls must then not run.
    const content = items.flatMap(partsOf).filter(({ type }) => stopReason !== 'refusal' || type === 'text')
    // A message that was cut off may never have been finished.
    if (this.streamedText && !content.some(({ type }) => type === 'text')) {
      content.push({ type: 'text', text: this.streamedText })
    }
    const isAnswer = content.some((part) => part.type === 'tool_call' || (part.type === 'text' && part.text.trim()))
    if (stopReason === 'stop' && !isAnswer) throw new ApiError('doubtful', 'the reply was empty')
    const cache = counts?.input_tokens_details
    return {
      content,
      stopReason,
      stopDetail:
        details?.reason && stopReason === 'refusal' ? `The server ended the reply with "${reason}".` : undefined,
      usage: counts
        ? { input: counts.input_tokens ?? 0, output: counts.output_tokens ?? 0, cached: cache?.cached_tokens ?? 0 }
        : undefined,
      cacheWriteTokens: cache?.cache_write_tokens ?? undefined,
    }
  }

  private finish(response: Response, status: string): void {
    this.response = { ...response, status: response.status ?? status }
    this.state = 'closed'
  }
}

function partsOf(item: Item): AssistantPart[] {
  switch (item.type) {
    case 'message': {
      const text = (item.content ?? []).map((part) => part.text ?? part.refusal ?? '').join('')
      return text ? [{ type: 'text', text, ...(item.phase && { native: { phase: item.phase } }) }] : []
    }
    case 'function_call': {
      const json = typeof item.arguments === 'string' ? item.arguments : JSON.stringify(item.arguments ?? {})
      return [{ type: 'tool_call', id: item.call_id ?? '', name: item.name ?? '', arguments: json }]
    }
    case 'reasoning':
      return [reasoningOf(item)]
    default:
      return []
  }
}

function reasoningOf({ type, id, summary, content, encrypted_content }: Item): AssistantPart {
  const text = [...(content ?? []), ...(summary ?? [])].map((part) => part.text).join('\n\n')
  // With neither of these the item could only be looked up on the server, which has not stored it.
  if (!encrypted_content && !content?.length) return { type: 'reasoning', text }
  const item = { type, id, summary: summary ?? [], ...(content?.length && { content }), encrypted_content }
  return { type: 'reasoning', text, native: { item } }
}
