import type { Agent, Content } from '@tackle/host'

interface Entry {
  content: Content[]
  /** `joining` is with the running turn, for its next step. `parked` waits for the user's next message. */
  state: 'waiting' | 'joining' | 'parked'
}

/** What the user has entered and the agent has not begun, oldest first. */
export class Queue {
  private entries: Entry[] = []

  get contents(): Content[][] {
    return this.entries.map(({ content }) => content)
  }

  add(content: Content[]): void {
    this.entries.push({ content, state: 'waiting' })
  }

  /** Takes the entry whose turn has come, if any has. */
  next(): Content[] | undefined {
    const index = this.entries.findIndex(({ state }) => state === 'waiting')
    return index < 0 ? undefined : this.entries.splice(index, 1)[0]?.content
  }

  putBack(content: Content[]): void {
    this.entries.unshift({ content, state: 'waiting' })
  }

  clear(): Content[][] {
    return this.entries.splice(0).map(({ content }) => content)
  }

  /** After a stop or a failure, nothing that waited behind it runs by itself. */
  park(): void {
    for (const entry of this.entries) entry.state = 'parked'
  }

  unpark(): void {
    for (const entry of this.entries) if (entry.state === 'parked') entry.state = 'waiting'
  }

  /** Gives the running turn the messages that no command stands before. */
  join(agent: Agent, isCommand: (content: Content[]) => boolean): void {
    this.withdraw(agent)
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
}
