import type { IncomingHttpHeaders } from 'node:http'
import type { AssistantPart, ModelReply, ModelRequest, Usage } from '@tackle/host'
import { ApiError, parseEvent, type ReplyReader, requireToolSupport, stopReasonOf } from '@tackle/http'
import { CallAssembler } from './calls.ts'
import { Chunk, type Counts, type Delta, type ReasoningDetail } from './chunk.ts'

/** Reads one chat completion, streamed or whole. */
export class CompletionReader implements ReplyReader<ModelReply> {
  state: ReplyReader<ModelReply>['state'] = 'waiting'
  private readonly request: ModelRequest
  private readonly assembler = new CallAssembler()
  private text = ''
  private reasoning = ''
  /** The name under which the server sent its reasoning, and so expects it back. */
  private reasoningField: string | undefined
  private readonly reasoningDetails: ReasoningDetail[] = []
  private stopReason: ModelReply['stopReason'] = 'stop'
  private stopDetail: string | undefined
  private counts: Counts | undefined

  constructor(request: ModelRequest) {
    this.request = request
  }

  begin(headers: IncomingHttpHeaders): Promise<void> {
    return requireToolSupport(this.request, headers)
  }

  read(data: string): void {
    if (data.trim() === '[DONE]') {
      this.state = 'closed'
      return
    }
    const { choices, usage }: Chunk = parseEvent(Chunk, data)
    const { delta, message, finish_reason: finish, usage: usageInChoice } = choices?.[0] ?? {}
    this.counts = usage ?? usageInChoice ?? this.counts
    if (delta) this.add(delta)
    else if (message && this.state === 'waiting') {
      this.add({ ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) })
      this.state = 'finished'
    }
    if (finish) this.finish(finish)
  }

  result(): ModelReply {
    const { text, stopReason, stopDetail, counts } = this
    // A filter can cut a reply in the middle, whose calls must then not run.
    const calls = stopReason === 'refusal' ? [] : this.assembler.calls()
    if (calls.length === 0 && stopReason === 'stop' && !text.trim()) {
      throw new ApiError('doubtful', 'the reply was empty')
    }
    const content: AssistantPart[] = []
    const details = this.reasoningDetails.length > 0 ? this.reasoningDetails : undefined
    if (this.reasoningField || details) {
      content.push({ type: 'reasoning', text: this.reasoning, native: { field: this.reasoningField, details } })
    }
    if (text) content.push({ type: 'text', text })
    const usage = counts && usageOf(counts, this.request)
    const cacheWriteTokens = counts?.prompt_tokens_details?.cache_write_tokens ?? undefined
    return { content: [...content, ...calls], stopReason, stopDetail, usage, cacheWriteTokens }
  }

  private add(delta: Delta): void {
    const parts = Array.isArray(delta.content) ? delta.content : [{ text: delta.content }]
    const thinking = joinTexts(parts.flatMap((part) => part.thinking ?? []))
    if (thinking) this.reasoningField = 'thinking'
    const reasoning = delta.reasoning_content || delta.reasoning || thinking
    // Empty reasoning counts too: DeepSeek wants the field back even then.
    if (typeof delta.reasoning_content === 'string') this.reasoningField = 'reasoning_content'
    if (reasoning) {
      this.reasoningField ??= 'reasoning'
      this.reasoning += reasoning
      this.request.onDelta('reasoning', reasoning)
    }
    for (const detail of delta.reasoning_details ?? []) this.addDetail(detail)

    const text = joinTexts(parts) || delta.refusal
    if (delta.refusal) this.stopReason = 'refusal'
    if (text) {
      this.text += text
      this.request.onDelta('text', text)
    }
    for (const fragment of delta.tool_calls ?? []) this.assembler.add(fragment)
    if (this.state === 'waiting' && (reasoning || text || delta.tool_calls?.length)) this.state = 'streaming'
  }

  /** OpenRouter streams the upstream model's signed thinking in pieces, and needs the blocks back whole. */
  private addDetail(detail: ReasoningDetail): void {
    const last = this.reasoningDetails.at(-1)
    if (!last || last.type !== detail.type || last.index !== detail.index || 'data' in detail) {
      this.reasoningDetails.push(detail)
      return
    }
    for (const [key, value] of Object.entries(detail)) {
      if (value) last[key] = key === 'text' || key === 'summary' ? `${last[key] ?? ''}${value}` : value
    }
  }

  private finish(reason: string): void {
    const stopReason = stopReasonOf(reason)
    if (stopReason !== 'stop') this.stopReason = stopReason
    if (stopReason === 'refusal') this.stopDetail = `The server ended the reply with "${reason}".`
    this.state = 'finished'
  }
}

function joinTexts(parts: { text?: string | null | undefined }[]): string {
  return parts.map(({ text }) => text ?? '').join('')
}

function usageOf(counts: Counts, { provider }: ModelRequest): Usage {
  const input = counts.prompt_tokens ?? 0
  // Gemini counts its thinking only in the total.
  const output = Math.max(counts.completion_tokens ?? 0, (counts.total_tokens ?? 0) - input)
  const cached =
    counts.prompt_tokens_details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? counts.cached_tokens ?? 0
  const { cost } = counts
  return { input, output, cached, ...(provider.quirks?.reportsCost && typeof cost === 'number' && { cost }) }
}
