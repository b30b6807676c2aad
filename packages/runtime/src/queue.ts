import { randomUUID } from 'node:crypto'
import type { Agent, Content } from '@tackle/host'
import { attachmentOf, isTyped, typedText } from './attached-files.ts'
import type { QueuedInput } from './events.ts'
import { readQueue, writeQueue } from './queue-file.ts'
import { Refusal } from './refusal.ts'

interface Entry {
  id: string
  content: Content[]
  /** `joining` is with the running turn, for its next step. `parked` waits for the user's next message. */
  state: 'waiting' | 'joining' | 'parked'
}

/** What the user has entered and the agent has not begun, oldest first. */
export class Queue {
  /** The model that was chosen for whatever begins next. */
  model: string | undefined
  private entries: Entry[] = []
  /** The model and the contents that are on disk. */
  private saved: unknown[] = [undefined]

  private get contents(): Content[][] {
    return this.entries.map(({ content }) => content)
  }

  get inputs(): QueuedInput[] {
    return this.entries.map(({ id, content, state }) => {
      const attachments = content.filter((part) => part.type === 'text' && attachmentOf(part)).length
      return { id, text: typedText(content), attachments, isParked: state === 'parked' }
    })
  }

  add(content: Content[]): void {
    this.entries.push({ id: randomUUID(), content, state: 'waiting' })
  }

  /** Replaces what was typed, and keeps what is attached. Withdraw from the turn first. */
  edit(id: string, text: string): void {
    const entry = this.find(id)
    const attached = entry.content.filter((part) => !isTyped(part))
    if (text.trim() !== '') entry.content = [{ type: 'text', text }, ...attached]
    else if (attached.length > 0) entry.content = attached
    else throw new Refusal('invalid', 'The message would be empty. Remove it instead.')
  }

  remove(id: string): void {
    this.entries.splice(this.entries.indexOf(this.find(id)), 1)
  }

  /** Takes what a session had waiting. None of it runs by itself. */
  load(sessionFolder: string): void {
    const { entries = [], model } = readQueue(sessionFolder) ?? {}
    this.entries = entries.map((entry) => ({ ...entry, state: 'parked' }))
    this.model = model
    this.saved = [model, ...this.contents]
  }

  /** Writes only what has changed, so a message that begins at once never reaches the disk. */
  save({ session, mount }: Agent): void {
    const current = [this.model, ...this.contents]
    const isSaved = current.length === this.saved.length && current.every((item, i) => item === this.saved[i])
    if (isSaved || !session.isStored || session.turn === 0) return
    this.saved = current
    const entries = this.entries.map(({ id, content }) => ({ id, content }))
    writeQueue(session.folder(), { entries, model: this.model }, mount.models.secrets())
  }

  /** Takes the entry whose turn has come, if any has. */
  next(): Content[] | undefined {
    const index = this.entries.findIndex(({ state }) => state === 'waiting')
    return index < 0 ? undefined : this.entries.splice(index, 1)[0]?.content
  }

  putBack(content: Content[]): void {
    this.entries.unshift({ id: randomUUID(), content, state: 'waiting' })
  }

  /** After a stop or a failure, nothing that waited behind it runs by itself. */
  park(): void {
    for (const entry of this.entries) entry.state = 'parked'
  }

  unpark(): void {
    for (const entry of this.entries) if (entry.state === 'parked') entry.state = 'waiting'
  }

  /** Gives the running turn the messages that no command and no change of model stands before. */
  join(agent: Agent, isCommand: (content: Content[]) => boolean): void {
    this.withdraw(agent)
    if (this.model !== undefined && this.model !== agent.model?.label) return
    for (const entry of this.entries) {
      if (entry.state === 'parked' || isCommand(entry.content)) return
      entry.state = 'joining'
      agent.queue(entry.content)
    }
  }

  /** Takes back from the turn what the model has not had, and forgets what it has. */
  withdraw(agent: Agent): void {
    const unsent = new Set(agent.unqueue())
    this.entries = this.entries.filter(({ state, content }) => state !== 'joining' || unsent.delete(content))
    for (const entry of this.entries) if (entry.state === 'joining') entry.state = 'waiting'
    // The rest were queued by plugins.
    for (const content of unsent) agent.queue(content)
  }

  private find(id: string): Entry {
    const entry = this.entries.find((candidate) => candidate.id === id)
    if (!entry) throw new Refusal('conflict', 'That message is no longer queued: it was sent or removed.')
    return entry
  }
}
