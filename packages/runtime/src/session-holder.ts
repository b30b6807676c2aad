import type { Agent, AgentOptions } from '@tackle/host'
import type { AgentRequest, Agents } from './agents.ts'
import { asRefusal, Refusal } from './refusal.ts'

/** Who has a session open. One that a plugin runs can be watched and stopped, and takes no input. */
export type Owner = 'user' | 'plugin'

interface HolderParts {
  id: string
  agents: Agents
  /** Who answers the questions of the session, once it is opened. */
  audience: Pick<AgentRequest, 'answer' | 'hasUser'>
  onHold(agent: Agent, owner: Owner): void
  /** A change has ended. */
  onChange(): void
}

/** Opens a chat's session when it is needed, which takes its lock. Opening, input and closing happen one at a time. */
export class SessionHolder {
  private readonly parts: HolderParts
  private held: { agent: Agent; owner: Owner } | undefined
  private lastChange: Promise<unknown> = Promise.resolve()
  private changes = 0

  constructor(parts: HolderParts) {
    this.parts = parts
  }

  get agent(): Agent | undefined {
    return this.held?.agent
  }

  get owner(): Owner | undefined {
    return this.held?.owner
  }

  get isChanging(): boolean {
    return this.changes > 0
  }

  /** Resolves once the changes that were asked for so far have ended. */
  async settled(): Promise<void> {
    await this.lastChange
  }

  /** Runs `step` after every earlier change. */
  change<T>(step: () => T | Promise<T>): Promise<T> {
    this.changes++
    const outcome = this.lastChange.then(step).finally(() => {
      this.changes--
      this.parts.onChange()
    })
    this.lastChange = outcome.catch(() => {})
    return outcome
  }

  /** A change that needs the session open. `plugins` count only if it is opened now. */
  withOpen<T>(work: (agent: Agent) => T | Promise<T>, plugins?: AgentOptions['plugins']): Promise<T> {
    return this.change(async () => work(await this.open(plugins)))
  }

  /** For a look at what the session may do. It takes no lock: a stand-in has the same settings. */
  withLimits<T>(look: (agent: Agent) => T | Promise<T>): Promise<T> {
    return this.change(async () => {
      if (this.held) return look(this.held.agent)
      const standIn = await this.parts.agents.openLike(this.parts.id)
      try {
        return await look(standIn)
      } finally {
        await standIn.close()
      }
    })
  }

  hold(agent: Agent, owner: Owner): Agent {
    this.held = { agent, owner }
    this.parts.onHold(agent, owner)
    return agent
  }

  /** Closes the agent, which ends its shell and its jobs. */
  async letGo(): Promise<void> {
    try {
      await this.held?.agent.close()
    } finally {
      this.forget()
    }
  }

  /** For an agent that has been closed already. */
  forget(): void {
    this.held = undefined
  }

  requireNoPlugin(): void {
    if (this.owner !== 'plugin') return
    throw new Refusal('conflict', 'A plugin has this session open. It can be continued here once that lets go.')
  }

  private async open(plugins: AgentOptions['plugins']): Promise<Agent> {
    this.requireNoPlugin()
    if (this.held) return this.held.agent
    const { id, agents, audience } = this.parts
    return this.hold(await agents.open({ ...audience, resume: id, plugins }).catch(asRefusal), 'user')
  }
}
