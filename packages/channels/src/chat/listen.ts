import { join } from 'node:path'
import { makePrivateFolder, storeKey } from '@tackle/plumbing'
import type { Incoming, Listening, Receiver } from '../channel-type.ts'
import { channelsFolder } from '../contacts.ts'
import type { Destination } from '../destination.ts'
import { backOff } from './backoff.ts'
import { Chat, type ChatOptions } from './chat.ts'
import { Mailbox } from './mailbox.ts'

/** A server that ends every poll at once must not make us spin. */
const MIN_CONNECTION_MS = 1000
const MAX_NAMED_STRANGERS = 100

type TwoWay = { destination: Destination; listening: Listening }

/** Serves the two-way destinations until `signal` aborts, with one connection for each account. */
export async function listen(destinations: Destination[], options: ChatOptions): Promise<void> {
  const accounts = new Map<string, TwoWay[]>()
  for (const destination of destinations) {
    const { listening, type } = destination
    if (!listening) continue
    const key = storeKey(`${type} ${listening.account}`)
    accounts.set(key, [...(accounts.get(key) ?? []), { destination, listening }])
  }
  await Promise.all([...accounts].map(([key, members]) => new Account(key, members, options).serve()))
}

class Account implements Receiver {
  private readonly members: TwoWay[]
  private readonly options: ChatOptions
  private readonly mailbox: Mailbox
  private readonly chats: Chat[]
  private readonly strangers = new Set<string>()
  private failures = 0
  private hasNews = false

  constructor(key: string, members: TwoWay[], options: ChatOptions) {
    this.members = members
    this.options = options
    this.mailbox = new Mailbox(makePrivateFolder(join(channelsFolder(options.ctx.preset), key)))
    this.chats = members.map(({ destination, listening }) => new Chat(destination, listening, this.mailbox, options))
  }

  get cursor(): string | undefined {
    return this.mailbox.cursor
  }

  async serve(): Promise<void> {
    const { signal, ctx } = this.options
    for (const chat of this.chats) chat.wake()
    while (!signal.aborted) {
      const startedAt = performance.now()
      this.hasNews = false
      try {
        await this.members[0]?.listening.receive(this, signal)
        if (!this.hasNews && performance.now() - startedAt < MIN_CONNECTION_MS) await backOff(1, signal)
      } catch (error) {
        if (signal.aborted) break
        for (const { destination } of this.members) {
          const problem = destination.noteFailure(error)
          if (this.failures === 0) ctx.preset.warn(`"${destination.name}" cannot be heard: ${problem}`)
        }
        await backOff(++this.failures, signal)
      }
    }
    await Promise.all(this.chats.map((chat) => chat.close()))
  }

  accept(messages: Incoming[], cursor?: string): void {
    const heard = messages
      .filter(({ id }) => !this.mailbox.hasSeen(id))
      .flatMap((message) => {
        const chat = this.chatOf(message)
        return chat ? { chat, message, isControl: chat.isControl(message.text) } : []
      })
    const stored = heard.map(({ message: { id, chat, text }, isControl }) =>
      isControl ? { id, chat } : { id, chat, text },
    )
    this.mailbox.receive(stored, cursor)
    this.hasNews = true
    for (const { chat, message, isControl } of heard) {
      if (isControl) chat.control(message.text, message.sender)
      else chat.wake()
    }
  }

  noteContact(): void {
    this.failures = 0
    for (const { destination } of this.members) destination.noteContact()
  }

  /** A stranger's text goes no further. Their ids are shown once, which is how users learn their own. */
  private chatOf({ chat: id, sender }: Incoming): Chat | undefined {
    const chat = this.chats.find(({ listening }) => listening.chat === id && listening.senders.includes(sender))
    const stranger = `the sender ${JSON.stringify(sender)} in the chat ${JSON.stringify(id)}`
    if (!chat && !this.strangers.has(stranger) && this.strangers.size < MAX_NAMED_STRANGERS) {
      this.strangers.add(stranger)
      this.options.ctx.preset.warn(`Ignored ${stranger}: no destination has that chat and lists that sender.`)
    }
    return chat
  }
}
