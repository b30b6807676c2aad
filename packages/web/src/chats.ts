import { DEMO_PROMPT } from '@tackle/catalog'
import { type Answerer, ConfigError } from '@tackle/host'
import type { Agents } from './agents.ts'
import { Chat } from './chat.ts'
import type { Lease } from './harnesses.ts'
import { Refusal } from './http.ts'
import type { ListedSession } from './protocol.ts'

/** The folder's sessions, as the server sees them. */
export class Chats {
  private readonly agents: Agents
  private readonly answer: Answerer | undefined
  private readonly chats = new Map<string, Chat>()
  private openPages = 0

  constructor(agents: Agents, answer: Answerer | undefined) {
    this.agents = agents
    this.answer = answer
  }

  list(limit: number): ListedSession[] {
    const sessions: ListedSession[] = []
    for (const { parentId, ...summary } of this.agents.store.list()) {
      if (parentId) continue
      sessions.push({ ...summary, state: this.chats.get(summary.id)?.status.state ?? 'idle' })
      if (sessions.length === limit) break
    }
    return sessions
  }

  find(id: string): Chat {
    const known = this.chats.get(id)
    if (known) return known
    try {
      // The store also takes a part of an id, which would give one session two chats.
      if (this.agents.store.read(id).header.id === id) return this.add(id, false)
    } catch (error) {
      throw error instanceof ConfigError ? new Refusal('not_found', error.message) : error
    }
    throw new Refusal('not_found', `There is no session "${id}". Give its whole id.`)
  }

  /** A session begins with its first message, so that a fault leaves nothing behind. Gives its id. */
  create(text: string, preset?: string, model?: string): Promise<string> {
    return this.begin(text, false, (answer) => this.agents.open(preset, { model, answer }))
  }

  createDemo(): Promise<string> {
    return this.begin(DEMO_PROMPT, true, (answer) => this.agents.openDemo(answer))
  }

  /** Counts a page as open, until the function that it returns is called. */
  attend(): () => void {
    const count = (change: number) => {
      this.openPages += change
      for (const chat of this.chats.values()) chat.update()
    }
    count(1)
    return () => count(-1)
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.chats.values()].map((chat) => chat.close()))
  }

  private async begin(text: string, isDemo: boolean, open: (answer: Answerer) => Promise<Lease>): Promise<string> {
    const lease = await open((question, context) => chat.ask(question, context))
    const { id } = lease.agent.session.header
    const chat: Chat = this.add(id, isDemo)
    chat.hold(lease)
    try {
      await chat.send(text)
      return id
    } catch (error) {
      await chat.close()
      throw error
    }
  }

  private add(id: string, isDemo: boolean): Chat {
    const onUnused = () => {
      if (this.chats.get(id) === chat) this.chats.delete(id)
    }
    const isAttended = () => this.openPages > 0
    const chat = new Chat({ id, isDemo, agents: this.agents, answer: this.answer, isAttended, onUnused })
    this.chats.set(id, chat)
    return chat
  }
}
