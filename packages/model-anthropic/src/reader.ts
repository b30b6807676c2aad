import type { StopReason } from '@anthropic-ai/sdk/resources/messages'
import type { AssistantPart, ModelReply, ModelRequest, Usage } from '@tackle/host'
import { ApiError, parseEvent, type ReplyReader } from '@tackle/http'
import { tryParseJson } from '@tackle/plumbing'
import { type Block, type Counts, Event } from './event.ts'

const STOP_REASONS: Record<string, ModelReply['stopReason']> = {
  max_tokens: 'length',
  pause_turn: 'pause',
  refusal: 'refusal',
} satisfies Partial<Record<StopReason, ModelReply['stopReason']>>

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
        if (event.delta?.stop_reason) this.finish(event.delta.stop_reason)
        break
      case 'message_stop':
        this.state = 'closed'
        break
      case 'message':
        for (const [position, block] of event.content?.entries() ?? []) this.open(position, block)
        this.finish(event.stop_reason ?? 'end_turn')
        break
    }
  }

  result(): ModelReply {
    const { stopReason } = this
    // A refusal can come in the middle of a reply, whose calls must then not run.
    const drafts = [...this.drafts.values()].filter(({ block }) => stopReason !== 'refusal' || block.type === 'text')
    const content = drafts.map((draft) => toPart(draft, stopReason === 'length' && draft === drafts.at(-1)))
    const isAnswer = content.some((part) => part.type === 'tool_call' || (part.type === 'text' && part.text.trim()))
    if (stopReason === 'stop' && !isAnswer) throw new ApiError('doubtful', 'the reply was empty')
    return { content, stopReason, usage: usageOf(this.counts) }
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

  private finish(reason: string): void {
    if (reason === ('model_context_window_exceeded' satisfies StopReason)) {
      throw new ApiError('overflow', 'the reply was cut off at the end of the context window')
    }
    this.stopReason = STOP_REASONS[reason] ?? 'stop'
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
