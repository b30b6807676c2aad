import {
  addUsage,
  BYTES_PER_TOKEN,
  estimateTokens,
  type Message,
  noUsage,
  type ToolCallPart,
  textOf,
  type Usage,
} from '../messages.ts'
import { failure } from '../tools/results.ts'
import type { LoggedEvent, RequestContext } from './events.ts'
import type { StoredLog } from './stored-log.ts'

export const OUTCOME_UNKNOWN = failure(
  'failed',
  'Outcome unknown: the session ended while this call was under way. Check what it did before you repeat it.',
)

const STOPPED = '<notice>That reply was stopped before its end.</notice>'

interface OpenCall {
  call: ToolCallPart
  started: boolean
  result?: Message
}

/** The next request, derived from a session's events. Whatever the log lacks, each call has one result straight after it. */
export class History {
  messages: Message[] = []
  context: RequestContext | undefined
  /** The messages before this index were made under an earlier context or history. */
  resetAt = 0
  usage = noUsage()
  /** The usage of the turns that have ended, which also counts their subagents and summaries. */
  spent = noUsage()
  readonly callIds = new Set<string>()
  isPlanning = false
  /** The text of a stopped reply, while nothing has followed it. */
  stoppedText: string | undefined
  private open: OpenCall[] = []
  private contextTokens = 0
  private messageTokens = 0
  /** How far the server's last count was above our estimate. */
  private shortfall = 0

  /** The size of the next request. */
  get tokens(): number {
    return this.contextTokens + this.messageTokens + this.shortfall
  }

  /** The messages of the next request, the examples first. */
  get request(): { messages: readonly Message[]; resetAt: number } {
    const { messages, resetAt } = this
    const examples = this.context?.examples
    return examples
      ? { messages: examples.concat(messages), resetAt: examples.length + resetAt }
      : { messages, resetAt }
  }

  /** The calls of the last reply that have no result yet. */
  get unanswered(): readonly OpenCall[] {
    return this.open.filter(({ result }) => !result)
  }

  /** Takes up a stored session from its events since the last reset, and from what outlasts a reset. */
  restore(stored: StoredLog, recent: readonly LoggedEvent[]): void {
    if (recent[0]?.type === 'history') {
      for (const event of [stored.lastEvent('context'), stored.lastEvent('plan')]) if (event) this.apply(event)
    }
    for (const event of recent) this.apply(event)
    this.usage = { ...stored.usage }
    this.spent = { ...stored.spent }
  }

  apply(event: LoggedEvent): void {
    switch (event.type) {
      case 'context':
        this.closeCalls()
        this.context = event
        this.contextTokens = Math.ceil(Buffer.byteLength(event.system + JSON.stringify(event.tools)) / BYTES_PER_TOKEN)
        for (const example of event.examples ?? []) this.contextTokens += estimateTokens(example)
        this.reset()
        break
      case 'history':
        this.open = []
        this.messages = []
        this.messageTokens = 0
        for (const message of event.messages) this.push(message)
        this.reset()
        break
      case 'user':
        this.pushUser({ role: 'user', content: event.content })
        break
      case 'notice':
        this.pushUser({ role: 'user', content: [{ type: 'text', text: `<notice>${event.text}</notice>` }] })
        break
      case 'assistant':
        this.pushReply({ role: 'assistant', content: event.content, model: event.model }, event.usage)
        if (event.stopped) this.markStopped(textOf(event.content))
        break
      case 'turn_start':
        if (event.retry) this.dropStoppedReply()
        break
      case 'turn_end':
        addUsage(this.spent, event.usage)
        break
      case 'plan':
        this.isPlanning = event.active
        break
      case 'call':
      case 'result':
        this.track(event)
        break
    }
  }

  private pushUser(message: Message & { role: 'user' }): void {
    this.closeCalls()
    const last = this.messages.at(-1)
    this.push(message)
    if (last?.role !== 'user') return
    // Some chat templates insist that the roles alternate.
    this.messages.splice(-2, 2, { role: 'user', content: last.content.concat(message.content) })
    // Only the new part is counted, since thousands of failed turns in a row all end up in one message.
    this.messageTokens -= estimateTokens({ role: 'user', content: [] })
  }

  private pushReply(message: Message & { role: 'assistant' }, usage: Usage): void {
    this.closeCalls()
    this.shortfall = Math.max(0, usage.input - this.contextTokens - this.messageTokens)
    addUsage(this.usage, usage)
    this.push(message)
    this.open = message.content.flatMap((part) => (part.type === 'tool_call' ? [{ call: part, started: false }] : []))
  }

  private markStopped(text: string): void {
    this.push({ role: 'user', content: [{ type: 'text', text: STOPPED }] })
    this.stoppedText = text
  }

  private dropStoppedReply(): void {
    if (this.stoppedText === undefined) return
    for (const message of this.messages.splice(-2)) this.messageTokens -= estimateTokens(message)
    this.stoppedText = undefined
  }

  private track(event: LoggedEvent & { type: 'call' | 'result' }): void {
    const open = this.open.find(({ call }) => call.id === event.id)
    if (!open || open.result) return
    open.started = true
    if (event.type === 'call') return
    // Parallel calls are logged as they finish, and answered in the order that they were made.
    open.result = { role: 'tool', id: event.id, name: open.call.name, content: event.content, isError: !event.ok }
    if (this.unanswered.length === 0) this.closeCalls()
  }

  private closeCalls(): void {
    for (const { call, result } of this.open.splice(0)) {
      this.push(
        result ?? { role: 'tool', id: call.id, name: call.name, content: OUTCOME_UNKNOWN.content, isError: true },
      )
    }
  }

  private push(message: Message): void {
    this.stoppedText = undefined
    if (message.role === 'assistant') {
      for (const part of message.content) if (part.type === 'tool_call') this.callIds.add(part.id)
    }
    this.messages.push(message)
    this.messageTokens += estimateTokens(message)
  }

  private reset(): void {
    this.stoppedText = undefined
    this.resetAt = this.messages.length
    this.shortfall = 0
  }
}
