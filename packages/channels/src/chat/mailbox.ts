import { join } from 'node:path'
import { readStore, writeStore } from '@tackle/plumbing'
import * as z from 'zod'

const VERSION = 1
/** Slack has no cursor, and delivers again what it thinks was missed. */
const REMEMBERED_IDS = 500

const Pending = z.object({
  text: z.string(),
  /** Set before the turn starts: the turn's events come after this `seq`. */
  startedAfter: z.number().optional(),
  /** Set when the turn has ended. */
  reply: z.string().optional(),
})
const Chat = z.object({ sessionId: z.string().optional(), pending: z.array(Pending) })
const State = z.object({
  cursor: z.string().optional(),
  seen: z.array(z.string()),
  chats: z.record(z.string(), Chat),
})

export type Pending = z.output<typeof Pending>
type ChatState = z.output<typeof Chat>

/** One account's cursor and unanswered messages, in one file, so that they change together or not at all. */
export class Mailbox {
  private readonly file: string
  private state: z.output<typeof State>

  constructor(folder: string) {
    this.file = join(folder, 'mailbox.json')
    this.state = readStore(this.file, VERSION, State) ?? { seen: [], chats: {} }
  }

  get cursor(): string | undefined {
    return this.state.cursor
  }

  hasSeen(id: string): boolean {
    return this.state.seen.includes(id)
  }

  chat(id: string): Readonly<ChatState> {
    return this.state.chats[id] ?? { pending: [] }
  }

  /** Stores what has arrived. A message with no `text` has been dealt with, and is only remembered. */
  receive(messages: { id: string; chat: string; text?: string }[], cursor = this.cursor): void {
    const chats = { ...this.state.chats }
    for (const { chat, text } of messages) {
      const { sessionId, pending = [] } = chats[chat] ?? {}
      if (text !== undefined) chats[chat] = { sessionId, pending: [...pending, { text }] }
    }
    const seen = [...this.state.seen, ...messages.map(({ id }) => id)].slice(-REMEMBERED_IDS)
    this.save({ cursor, seen, chats })
  }

  /** Replaces the chat's oldest message, or with `undefined` removes it. */
  advance(id: string, sessionId: string | undefined, first: Pending | undefined): void {
    const pending = [...(first ? [first] : []), ...this.chat(id).pending.slice(1)]
    this.save({ ...this.state, chats: { ...this.state.chats, [id]: { sessionId, pending } } })
  }

  private save(state: z.output<typeof State>): void {
    writeStore(this.file, VERSION, state)
    this.state = state
  }
}
