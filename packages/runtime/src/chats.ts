import { catalog, DEMO_PROMPT, demoOptions } from '@tackle/catalog'
import { type Agent, type Answerer, ConfigError, type Harness, type OpenAgentOptions } from '@tackle/host'
import { fileOfPreset, type SessionSummary } from '@tackle/host/internal'
import type { AgentRequest } from './agents.ts'
import { Chat } from './chat.ts'
import type { ChatState } from './events.ts'
import { Refusal } from './refusal.ts'
import type { Runtime } from './runtime.ts'

export interface ChatSummary extends Omit<SessionSummary, 'parentId'> {
  state: ChatState
}

/** The folder's sessions, with one `Chat` for each that is in use. */
export class Chats {
  private readonly runtime: Runtime
  private readonly answer: Answerer | undefined
  private readonly chats = new Map<string, Chat>()
  private attendants = 0

  constructor(runtime: Runtime, answer: Answerer | undefined) {
    this.runtime = runtime
    this.answer = answer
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
    return this.openWith((answer) => this.runtime.agents.openLaunched({ ...request, answer }))
  }

  /** Opens a new chat. Nothing is stored before its first turn. */
  open(request: AgentRequest = {}): Promise<Chat> {
    return this.openWith((answer) => this.runtime.agents.open({ ...request, answer }))
  }

  /** Opens a new chat with its first input, so that a fault leaves nothing behind. */
  async begin(input: string, request: AgentRequest): Promise<Chat> {
    return enterFirst(await this.open(request), input)
  }

  async beginDemo(): Promise<Chat> {
    const request = await demoOptions()
    const chat = await this.openWith((answer) => this.runtime.agents.open({ ...request, answer }), true)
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
    const agent = await this.runtime.agents.open(request, () => chat?.forgetAgent())
    const { id } = agent.session.header
    chat = this.chats.get(id) ?? this.add(id)
    return chat.hold(agent, 'plugin')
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

  private async openWith(open: (answer: Answerer) => Promise<Agent>, isDemo = false): Promise<Chat> {
    let chat: Chat | undefined
    const agent = await open((question, context) => (chat?.ask ?? this.answer)?.(question, context) ?? { choice: 'no' })
    chat = this.add(agent.session.header.id, isDemo)
    chat.hold(agent, 'user')
    return chat
  }

  private add(id: string, isDemo = false): Chat {
    const onUnused = () => {
      if (this.chats.get(id) === chat) this.chats.delete(id)
    }
    const chat = new Chat({ id, isDemo, runtime: this.runtime, answer: this.answer, onUnused })
    this.chats.set(id, chat)
    return chat
  }
}

async function enterFirst(chat: Chat, input: string): Promise<Chat> {
  try {
    await chat.enter(input)
    return chat
  } catch (error) {
    await chat.close()
    throw error
  }
}
