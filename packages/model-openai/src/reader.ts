import type { AssistantPart, ModelReply, ModelRequest, Usage } from '@tackle/host'
import { ApiError, parseEvent, type ReplyReader } from '@tackle/http'
import { CallAssembler } from './calls.ts'
import { Chunk, type Delta, type ReasoningDetail } from './chunk.ts'

const FAILED_FINISHES = ['error', 'network_error', 'insufficient_system_resource']
const CODE = /```[\s\S]*?```|`[^`\n]*`/g
const CALL_MARKUP = /<tool_call>\s*(\{|<function|[\w-]+\s*<arg_key>)/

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
  private usage: Usage | undefined

  constructor(request: ModelRequest) {
    this.request = request
  }

  read(data: string): void {
    if (data.trim() === '[DONE]') {
      this.state = 'closed'
      return
    }
    const { choices, usage }: Chunk = parseEvent(Chunk, data)
    if (usage) {
      const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0
      this.usage = { input: usage.prompt_tokens ?? 0, output: usage.completion_tokens ?? 0, cached }
    }
    const { delta, message, finish_reason: finish } = choices?.[0] ?? {}
    if (delta) this.add(delta)
    else if (message && this.state === 'waiting') {
      this.add({ ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) })
      this.state = 'finished'
    }
    if (finish) this.finish(finish)
  }

  result(): ModelReply {
    const { text, stopReason, usage } = this
    const calls = this.assembler.calls()
    if (calls.length === 0) this.requireAnswer()
    const content: AssistantPart[] = []
    const details = this.reasoningDetails.length > 0 ? this.reasoningDetails : undefined
    if (this.reasoningField || details) {
      content.push({ type: 'reasoning', text: this.reasoning, native: { field: this.reasoningField, details } })
    }
    if (text) content.push({ type: 'text', text })
    return { content: [...content, ...calls], stopReason, usage }
  }

  private add(delta: Delta): void {
    const reasoning = delta.reasoning_content || delta.reasoning
    // Empty reasoning counts too: DeepSeek wants the field back even then.
    if (typeof delta.reasoning_content === 'string') this.reasoningField = 'reasoning_content'
    if (reasoning) {
      this.reasoningField ??= 'reasoning'
      this.reasoning += reasoning
      this.request.onDelta('reasoning', reasoning)
    }
    for (const detail of delta.reasoning_details ?? []) this.addDetail(detail)

    const content = Array.isArray(delta.content) ? delta.content.map((part) => part.text).join('') : delta.content
    const text = content || delta.refusal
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
    if (FAILED_FINISHES.includes(reason)) throw new ApiError('transient', `the reply ended with "${reason}"`)
    if (reason === 'length') this.stopReason = 'length'
    if (reason === 'content_filter') this.stopReason = 'refusal'
    this.state = 'finished'
  }

  private requireAnswer(): void {
    if (this.stopReason === 'stop' && !this.text.trim()) throw new ApiError('doubtful', 'the reply was empty')
    if (this.request.tools.length > 0 && CALL_MARKUP.test(this.text.replace(CODE, ''))) {
      const fix = 'llama.cpp needs --jinja; vLLM needs --enable-auto-tool-choice and --tool-call-parser'
      throw new ApiError('fatal', `the model wrote a <tool_call> as text: the server has no tool parser for it. ${fix}`)
    }
  }
}
