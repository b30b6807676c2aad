import type { AssistantPart, ModelReply, ModelRequest, Usage } from '@tackle/host'
import { ApiError, parseEvent, type ReplyReader, stopReasonOf } from '@tackle/http'
import { tryParseJson } from '@tackle/plumbing'
import { type Block, type Counts, Event } from './event.ts'

interface Draft {
  block: Block
  /** The input of a call, as far as it has been streamed. */
  json: string
}

/** Reads one message, streamed or whole. */
export class MessageReader implements ReplyReader<ModelReply> {
  state: ReplyReader<ModelReply>['state'] = 'waiting'
  private readonly onDelta: ModelRequest['onDelta']
  private readonly drafts = new Map<number, Draft>()
  private stopReason: ModelReply['stopReason'] = 'stop'
  private stopDetail: string | undefined
  private counts: Counts = {}

  constructor(onDelta: ModelRequest['onDelta']) {
    this.onDelta = onDelta
  }

  read(data: string): void {
    const event: Event = parseEvent(Event, data)
    this.count(event.usage ?? event.message?.usage ?? {})
    const index = event.index ?? 0
    switch (event.type) {
      case 'content_block_start':
        if (event.content_block) this.open(index, event.content_block)
        break
      case 'content_block_delta':
        if (event.delta) this.extend(index, event.delta)
        break
      case 'message_delta':
        if (event.delta?.stop_reason) this.finish(event.delta)
        break
      case 'message_stop':
        this.state = 'closed'
        break
      case 'message':
        for (const [position, block] of event.content?.entries() ?? []) this.open(position, block)
        this.finish(event)
        break
    }
  }

  result(): ModelReply {
    const { stopReason, stopDetail, counts } = this
    // A refusal can come in the middle of a reply, whose calls must then not run.
    const drafts = [...this.drafts.values()].filter(({ block }) => stopReason !== 'refusal' || block.type === 'text')
    const content = drafts.map((draft) => toPart(draft, stopReason === 'length' && draft === drafts.at(-1)))
    const isAnswer = content.some((part) => part.type === 'tool_call' || (part.type === 'text' && part.text.trim()))
    if (stopReason === 'stop' && !isAnswer) throw new ApiError('doubtful', 'the reply was empty')
    const cacheWriteTokens = counts.cache_creation_input_tokens ?? undefined
    return { content, stopReason, stopDetail, usage: usageOf(counts), cacheWriteTokens }
  }

  private open(index: number, block: Block): void {
    this.drafts.set(index, { block, json: '' })
    this.state = 'streaming'
    this.show(block)
  }

  private extend(index: number, delta: NonNullable<Event['delta']>): void {
    const draft = this.drafts.get(index)
    if (!draft) throw new ApiError('doubtful', `the reply continues a block (${index}) that it never started`)
    for (const key of ['text', 'thinking', 'signature'] as const) {
      if (delta[key]) draft.block[key] = (draft.block[key] ?? '') + delta[key]
    }
    draft.json += delta.partial_json ?? ''
    this.show(delta)
  }

  private show({ text, thinking }: Pick<Block, 'text' | 'thinking'>): void {
    if (thinking) this.onDelta('reasoning', thinking)
    if (text) this.onDelta('text', text)
  }

  /** Counts are totals so far, and a later event may leave some out. */
  private count(counts: Counts): void {
    Object.assign(this.counts, Object.fromEntries(Object.entries(counts).filter(([, value]) => value)))
  }

  private finish({ stop_reason: reason, stop_details: details }: Pick<Event, 'stop_reason' | 'stop_details'>): void {
    this.stopReason = stopReasonOf(reason ?? 'end_turn')
    this.stopDetail = details?.explanation ?? (details?.category ? `Its category: ${details.category}.` : undefined)
    this.state = 'finished'
  }
}

function toPart({ block, json }: Draft, isCutOff: boolean): AssistantPart {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: block.text ?? '' }
    case 'tool_use': {
      // A streamed call starts with an empty input, which must not pass for the input of one that was cut off.
      const args = json || (isCutOff ? '' : JSON.stringify(block.input ?? {}))
      return { type: 'tool_call', id: block.id ?? '', name: block.name ?? '', arguments: args }
    }
    case 'thinking': {
      const { thinking, ...native } = block
      return { type: 'reasoning', text: thinking ?? '', native: isCutOff && !block.signature ? undefined : native }
    }
    default:
      return { type: 'reasoning', text: '', native: json ? { ...block, input: tryParseJson(json) } : block }
  }
}

function usageOf(counts: Counts): Usage {
  const cached = counts.cache_read_input_tokens ?? 0
  const input = (counts.input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0) + cached
  return { input, output: counts.output_tokens ?? 0, cached }
}
