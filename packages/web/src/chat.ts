import { type Agent, type Answer, type Answerer, ConfigError, type Question, type SessionEvent } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Agents } from './agents.ts'
import { Feed, type Watcher } from './feed.ts'
import type { Lease } from './harnesses.ts'
import { Refusal } from './http.ts'
import type { CommandChoice, Status } from './protocol.ts'

/** Long enough for a page to reload. */
export const RELEASE_DELAY_MS = 3000

export interface ChatParts {
  id: string
  agents: Agents
  /** Answers in the page's place. */
  answer: Answerer | undefined
  isDemo: boolean
  /** A page is open, whatever it shows. */
  isAttended(): boolean
  /** Nothing is left to keep. */
  onUnused(): void
}

/**
 * A session that a page watches or the server runs. A message takes its lock. Releasing that ends its shell and its
 * jobs, so it is kept until the session is idle and the last page has closed.
 */
export class Chat {
  private readonly parts: ChatParts
  private readonly feed = new Feed()
  private lease: Lease | undefined
  /** Opening, starting work and closing happen one at a time. */
  private lastChange: Promise<unknown> = Promise.resolve()
  private changes = 0
  private work: 'turn' | 'command' | undefined
  private readonly queued: string[] = []
  private asking: { id: string; question: Question; resolve(answer: Answer): void } | undefined
  private idleTimer: NodeJS.Timeout | undefined

  constructor(parts: ChatParts) {
    this.parts = parts
  }

  get status(): Status {
    const agent = this.lease?.agent
    return {
      type: 'status',
      state: this.asking ? 'waiting' : this.work ? 'running' : 'idle',
      held: agent !== undefined,
      demo: this.parts.isDemo,
      questionId: this.asking?.id,
      queued: [...this.queued],
      context: agent && { tokens: agent.contextTokens, window: agent.contextWindow },
    }
  }

  readonly ask: Answerer = (question, context) => {
    if (this.parts.answer) return this.parts.answer(question, context)
    return new Promise((resolve) => {
      this.asking = { id: context.id, question, resolve }
      this.update()
    })
  }

  hold(lease: Lease): Agent {
    const { agent } = lease
    this.lease = lease
    this.feed.catchUp(agent.session.events)
    agent.session.subscribe((event) => this.observe(event))
    for (const text of this.queued) agent.queue(text)
    return agent
  }

  /** Returns the way to stop watching. */
  watch(watcher: Watcher): () => void {
    try {
      const { events } = this.lease?.agent.session ?? this.parts.agents.store.read(this.parts.id)
      this.feed.add(watcher, events, this.status)
    } finally {
      this.update()
    }
    return () => {
      this.feed.remove(watcher)
      this.update()
    }
  }

  /** Starts a turn, or adds the message to the one that runs. Resolves to whether it was queued. */
  send(text: string, model?: string): Promise<boolean> {
    return this.change(async () => {
      const agent = await this.agent()
      const switches = model !== undefined && model !== agent.model?.label
      if (this.work === 'turn' && !switches) {
        agent.queue(text)
        this.queued.push(text)
        return true
      }
      this.requireIdle()
      if (switches) agent.setModel(model, this.parts.agents.baseUrlFor(model))
      void this.track('turn', agent.send(text).result)
      return false
    })
  }

  answer(questionId: string, answer: Answer): void {
    if (this.asking?.id !== questionId) throw new Refusal('conflict', 'That question is no longer open.')
    if (answer.choice !== 'once' && answer.choice !== 'no' && !this.asking.question.canRemember) {
      throw new Refusal('invalid', 'This answer cannot be remembered. Choose "once" or "no".')
    }
    this.asking.resolve(answer)
    this.asking = undefined
  }

  stop(): Promise<void> {
    return this.change(async () => this.lease?.agent.cancel())
  }

  commands(): Promise<CommandChoice[]> {
    return this.change(async () => {
      const lease = this.lease ?? (await this.parts.agents.openLike(this.parts.id))
      const commands = lease.agent.commands().map(({ name, description }) => ({ name, description }))
      if (lease !== this.lease) await lease.close()
      return commands
    })
  }

  async runCommand(name: string, argument?: string): Promise<string> {
    // Wrapped, so that a stop does not have to wait for the command to end.
    const { running } = await this.change(async () => {
      const agent = await this.agent()
      this.requireIdle()
      return { running: this.track('command', agent.runCommand(name, argument)) }
    })
    return running.catch(asConflict)
  }

  /** Lets go of an idle session, so that the terminal can continue it. */
  release(): Promise<void> {
    return this.change(() => {
      this.requireIdle()
      return this.letGo()
    })
  }

  close(): Promise<void> {
    return this.change(() => this.letGo())
  }

  /** Tells the watchers the status, and lets go of what nobody needs. */
  update(): void {
    this.feed.publishStatus(this.status)
    clearTimeout(this.idleTimer)
    if (this.work || this.changes > 0 || this.feed.isWatched) return
    if (!this.lease) {
      if (this.queued.length === 0) this.parts.onUnused()
    } else if (!this.parts.isAttended()) {
      this.idleTimer = setTimeout(() => this.release().catch(() => {}), RELEASE_DELAY_MS).unref()
    }
  }

  private async agent(): Promise<Agent> {
    return this.lease?.agent ?? this.hold(await this.parts.agents.resume(this.parts.id, this.ask).catch(asConflict))
  }

  private async letGo(): Promise<void> {
    try {
      await this.lease?.close()
    } finally {
      this.lease = undefined
    }
  }

  private requireIdle(): void {
    if (this.work) throw new Refusal('conflict', 'The session is busy. Wait for it to finish, or stop it.')
  }

  private change<T>(step: () => Promise<T>): Promise<T> {
    this.changes++
    const outcome = this.lastChange.then(step).finally(() => {
      this.changes--
      this.update()
    })
    this.lastChange = outcome.catch(() => {})
    return outcome
  }

  private track<T>(kind: 'turn' | 'command', work: Promise<T>): Promise<T> {
    this.work = kind
    return work.finally(() => {
      this.work = undefined
      this.update()
    })
  }

  private observe(event: SessionEvent): void {
    this.feed.publish(event)
    if (event.type === 'user') this.queued.shift()
    if (event.type === 'answer' && event.id === this.asking?.id) this.asking = undefined
    if ('seq' in event) this.feed.publishStatus(this.status)
  }
}

/** The host reports a session in use, or a command that cannot be done, as a plain error. */
function asConflict(error: unknown): never {
  throw error instanceof Refusal || error instanceof ConfigError ? error : new Refusal('conflict', messageOf(error))
}
