import type { Agent, Context, TurnResult } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Listening } from '../channel-type.ts'
import type { Destination } from '../destination.ts'
import { Approvals, parseReply } from './approvals.ts'
import { backOff } from './backoff.ts'
import type { Mailbox, Pending } from './mailbox.ts'

export interface ChatOptions {
  ctx: Context
  approvalTimeoutMs: number
  signal: AbortSignal
}

const STOP = /^\/stop(@\w+)?$/
const NEW = /^\/new(@\w+)?$/
const INTERRUPTED = 'The server stopped while I was working on your message. Say "continue" to go on.'

/** One chat's session. It answers the stored messages in order, each once, and sends only final answers. */
export class Chat {
  readonly listening: Listening
  private readonly destination: Destination
  private readonly mailbox: Mailbox
  private readonly options: ChatOptions
  private readonly approvals: Approvals
  private agent: Agent | undefined
  private working: Promise<void> | undefined

  constructor(destination: Destination, listening: Listening, mailbox: Mailbox, options: ChatOptions) {
    this.destination = destination
    this.listening = listening
    this.mailbox = mailbox
    this.options = options
    this.approvals = new Approvals((text) => this.say(text), options.approvalTimeoutMs)
  }

  /** Whether a message is about the running turn, and so cannot wait behind it. */
  isControl(text: string): boolean {
    const reply = parseReply(text)
    // With no question waiting, a bare "yes" is part of the conversation.
    return reply ? reply.code !== undefined || this.approvals.isWaiting : STOP.test(text.trim())
  }

  control(text: string, sender: string): void {
    if (STOP.test(text.trim())) return void this.agent?.cancel()
    const isOwner = sender === this.listening.senders[0]
    const problem = isOwner ? this.approvals.answer(text) : "Only the chat's owner can answer an approval."
    // A failure to say it is recorded, and loses nothing.
    if (problem) void this.say(problem).catch(() => {})
  }

  /** Starts on the stored messages, unless it is already at them. */
  wake(): void {
    if (!this.state.pending.length) return
    this.working ??= this.drain()
  }

  async close(): Promise<void> {
    await this.working
    await this.agent?.close()
  }

  private get state() {
    return this.mailbox.chat(this.listening.chat)
  }

  private async drain(): Promise<void> {
    const { signal, ctx } = this.options
    let failures = 0
    // So that `working` is set before it is cleared.
    await Promise.resolve()
    while (!signal.aborted) {
      const [first] = this.state.pending
      if (!first) break
      try {
        await this.advance(first)
        failures = 0
      } catch (error) {
        if (failures++ === 0 && !signal.aborted) ctx.preset.warn(`${messageOf(error)} It will be tried again.`)
        await backOff(failures, signal)
      }
    }
    this.working = undefined
  }

  /** Takes a message one stored step on: to its reply, or from there to done. */
  private async advance(message: Pending): Promise<void> {
    if (message.reply !== undefined) {
      await this.say(message.reply)
      this.store(undefined)
    } else if (NEW.test(message.text.trim())) {
      await this.agent?.close()
      this.agent = undefined
      this.mailbox.advance(this.listening.chat, undefined, { ...message, reply: 'This is a new session.' })
    } else {
      const reply = await this.answer(message).catch((error) => {
        return `I could not start: ${messageOf(error)}\nSend /new for a new session.`
      })
      if (!this.options.signal.aborted) this.store({ ...message, reply })
    }
  }

  private async answer({ text, startedAfter }: Pending): Promise<string> {
    if (text.trim() === '') return 'I can read only text here.'
    const agent = await this.open()
    const earlier = startedAfter === undefined ? [] : [...agent.session.eventsAfter(startedAfter)]
    // The model has had this message before a restart, and its calls must not be made again.
    if (earlier.some(({ type }) => type === 'user')) {
      const end = earlier.find((event) => event.type === 'turn_end')
      return end?.outcome === 'done' ? replyOf(end) : INTERRUPTED
    }
    agent.checkModel()
    // The session exists on disk only from its first event.
    agent.session.record('channels', { destination: this.destination.name })
    this.store({ text, startedAfter: agent.session.recentEvents.at(-1)?.seq ?? 0 })
    return replyOf(await agent.send(text, { signal: this.options.signal }).result)
  }

  private async open(): Promise<Agent> {
    this.agent ??= await this.options.ctx.agents.open({
      resume: this.state.sessionId,
      agent: this.listening.agent,
      answer: (question, { signal }) => this.approvals.ask(question, signal),
    })
    return this.agent
  }

  private store(message: Pending | undefined): void {
    this.mailbox.advance(this.listening.chat, this.agent?.session.header.id ?? this.state.sessionId, message)
  }

  private say(text: string): Promise<number> {
    const overflowNote = `[The rest is in the session ${this.state.sessionId}.]`
    return this.destination.send({ text, overflowNote }, this.options.signal)
  }
}

function replyOf({ outcome, text, error }: TurnResult): string {
  if (outcome === 'done') return text.trim() || 'Done.'
  return outcome === 'cancelled' ? 'Stopped.' : `That failed: ${error}`
}
