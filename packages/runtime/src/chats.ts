import { catalog, DEMO_PROMPT, demoOptions } from '@tackle/catalog'
import { type Agent, type Answerer, ConfigError, type Harness, type OpenAgentOptions } from '@tackle/host'
import { fileOfPreset } from '@tackle/host/internal'
import type { AgentRequest } from './agents.ts'
import type { Attachment } from './attachments.ts'
import { Chat } from './chat.ts'
import type { ChatState } from './events.ts'
import type { Audience } from './questions.ts'
import { asRefusal, Refusal } from './refusal.ts'
import type { Runtime } from './runtime.ts'
import { deleteSession, type FoundSession, type SessionQuery, searchSessions } from './stored-sessions.ts'

export interface ChatSummary extends Omit<FoundSession, 'parentId'> {
  state: ChatState
}

/** The folder's sessions, with one `Chat` for each that is in use. */
export class Chats {
  private readonly runtime: Runtime
  private readonly answer: Answerer | undefined
  private readonly hasUser: boolean
  private readonly chats = new Map<string, Chat>()
  private attendants = 0

  constructor(runtime: Runtime, { answer, hasUser }: Audience) {
    this.runtime = runtime
    this.answer = answer
    this.hasUser = hasUser
  }

  get isAttended(): boolean {
    return this.attendants > 0
  }

  /** Newest first, without those of subagents. */
  list(limit: number): ChatSummary[] {
    const sessions: ChatSummary[] = []
    for (const { parentId, ...summary } of this.runtime.agents.store.list()) {
      if (parentId) continue
      sessions.push({ ...summary, state: this.chats.get(summary.id)?.state ?? 'idle' })
      if (sessions.length === limit) break
    }
    return sessions
  }

  async search({ limit = Infinity, ...query }: SessionQuery & { limit?: number | undefined }): Promise<ChatSummary[]> {
    const sessions: ChatSummary[] = []
    for await (const { parentId, ...summary } of searchSessions(this.runtime.agents.store, query)) {
      if (parentId) continue
      sessions.push({ ...summary, state: this.chats.get(summary.id)?.state ?? 'idle' })
      if (sessions.length === limit) break
    }
    return sessions
  }

  rename(id: string, title: string): void {
    this.runtime.agents.store.rename(id, title)
  }

  /** Gives the id of a copy that has the turns up to `turn`, or all. */
  fork(id: string, turn?: number): string {
    return this.runtime.agents.store.fork(id, turn)
  }

  /** Refuses a session that is busy, or open in another process. A damaged one can be deleted too. */
  async delete(id: string): Promise<void> {
    const erase = () => deleteSession(this.runtime.agents.store, id)
    await (this.chats.get(id) ?? this.add(id)).delete(erase).catch(asRefusal)
    this.chats.delete(id)
  }

  /** The chat of an open or a stored session. It takes no lock. */
  find(id: string): Chat {
    const known = this.chats.get(id)
    if (known) return known
    try {
      // The store also takes a part of an id, which would give one session two chats.
      if (this.runtime.agents.store.log(id).header.id === id) return this.add(id)
    } catch (error) {
      throw error instanceof ConfigError ? new Refusal('not_found', error.message) : error
    }
    throw new Refusal('not_found', `There is no session "${id}". Give its whole id.`)
  }

  /** Opens the chat that the launch's flags describe, new or resumed. */
  openLaunched(request: AgentRequest = {}): Promise<Chat> {
    return this.openWith((audience) => this.runtime.agents.openLaunched({ ...request, ...audience }))
  }

  /** Opens a new chat. Nothing is stored before its first turn. */
  open(request: AgentRequest = {}): Promise<Chat> {
    return this.openWith((audience) => this.runtime.agents.open({ ...request, ...audience }))
  }

  /** Opens a new chat with its first input, so that a fault leaves nothing behind. */
  async begin(input: string, request: AgentRequest, files?: Attachment[]): Promise<Chat> {
    return enterFirst(await this.open(request), input, files)
  }

  async beginDemo(): Promise<Chat> {
    const request = await demoOptions()
    const chat = await this.openWith(({ answer }) => this.runtime.agents.open({ ...request, answer }), true)
    return enterFirst(chat, DEMO_PROMPT)
  }

  /** What is behind `ctx.agents` for the plugins of `harness`. */
  async openForPlugin(options: OpenAgentOptions, { settings }: Harness): Promise<Agent> {
    const request = {
      ...options,
      preset: options.preset ?? fileOfPreset(settings.preset, catalog),
      policy: options.policy === undefined ? settings.policy : options.policy,
      agent: options.agent === undefined ? settings.agent : options.agent,
      confine: options.confine || settings.confine,
      // Like --yes, --allow is for what the user starts.
      allow: undefined,
    }
    let chat: Chat | undefined
    const onClose = () => {
      chat?.holder.forget()
      chat?.update()
    }
    const agent = await this.runtime.agents.open(request, onClose)
    const { id } = agent.session.header
    chat = this.chats.get(id) ?? this.add(id)
    return chat.holder.hold(agent, 'plugin')
  }

  /** Keeps every idle chat open, watched or not, until the function that it returns is called. */
  attend(): () => void {
    const count = (change: number) => {
      this.attendants += change
      for (const chat of this.chats.values()) chat.update()
    }
    count(1)
    return () => count(-1)
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.chats.values()].map((chat) => chat.close()))
  }

  private async openWith(open: (audience: Audience) => Promise<Agent>, isDemo = false): Promise<Chat> {
    let chat: Chat | undefined
    const answer: Answerer = (question, context) =>
      (chat?.questions.ask ?? this.answer)?.(question, context) ?? { choice: 'no' }
    const agent = await open({ answer, hasUser: this.hasUser })
    chat = this.add(agent.session.header.id, isDemo)
    chat.holder.hold(agent, 'user')
    return chat
  }

  private add(id: string, isDemo = false): Chat {
    const onUnused = () => {
      if (this.chats.get(id) === chat) this.chats.delete(id)
    }
    const { runtime, answer, hasUser } = this
    const chat = new Chat({ id, isDemo, runtime, answer, hasUser, onUnused })
    this.chats.set(id, chat)
    return chat
  }
}

async function enterFirst(chat: Chat, input: string, files?: Attachment[]): Promise<Chat> {
  try {
    await chat.enter(input, undefined, files)
    return chat
  } catch (error) {
    await chat.close()
    throw error
  }
}
