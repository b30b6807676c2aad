import type { Agent, AgentOptions, Content, SessionEvent, TurnResult } from '@tackle/host'
import { recover, type StoredLog } from '@tackle/host/internal'
import { messageOf } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { type Attachment, attach, openStoredAttachments } from './attachments.ts'
import { ChatHistory } from './chat-history.ts'
import type { ChatCommand } from './commands.ts'
import type { ChatEvent, ChatState, Output, Status } from './events.ts'
import { Feed, type Watcher } from './feed.ts'
import { completePath, type LocatedFile, locateFile, type PathChoice } from './files.ts'
import { type Begun, InputRunner, toContent } from './input-runner.ts'
import { markOf } from './marks.ts'
import { type Audience, Questions } from './questions.ts'
import { asRefusal, Refusal } from './refusal.ts'
import type { Runtime } from './runtime.ts'
import { type Owner, SessionHolder } from './session-holder.ts'
import { hasOpenTurn, NOT_BEGUN, standingOfOpen, standingOfStored } from './standing.ts'

/** Long enough for a page to reload. */
export const RELEASE_DELAY_MS = 3000

interface ChatParts extends Audience {
  id: string
  runtime: Runtime
  isDemo: boolean
  /** Nothing is left to keep. */
  onUnused(): void
}

/** How something that was entered has ended: as a turn, or as a command's output. */
type Outcome = { turn: TurnResult } | { output: Output }

/**
 * A session that is watched or run. Watching only reads its log; entering something takes its lock.
 * Releasing that ends its shell and its jobs, so it is kept until it is idle and nobody attends.
 */
export class Chat {
  readonly id: string
  readonly questions: Questions
  readonly history: ChatHistory
  /** @internal */
  readonly holder: SessionHolder
  private readonly parts: ChatParts
  private readonly feed = new Feed()
  private readonly runner: InputRunner
  private isInTurn = false
  private standing = NOT_BEGUN
  private releaseTimer: NodeJS.Timeout | undefined

  constructor(parts: ChatParts) {
    const { id, runtime, hasUser } = parts
    const { agents } = runtime
    const onChange = () => this.update()
    this.id = id
    this.parts = parts
    this.questions = new Questions(parts, onChange)
    this.runner = new InputRunner({ runtime, publish: (event) => this.feed.publish(event), onChange })
    this.holder = new SessionHolder({
      id,
      agents,
      audience: { answer: this.questions.ask, hasUser },
      onHold: (agent, owner) => this.follow(agent, owner),
      onChange,
    })
    this.history = new ChatHistory({ id, agents, holder: this.holder, whenIdle: (work) => this.whenIdle(work) })
  }

  /** The open session's agent. A chat has one from the time that it is opened or resumed until it is released. */
  get agent(): Agent {
    const { agent } = this.holder
    if (!agent) throw new Refusal('conflict', `The session ${this.id} is not open.`)
    return agent
  }

  get state(): ChatState {
    if (this.questions.waiting) return 'waiting'
    return this.runner.isBusy || this.isInTurn ? 'running' : 'idle'
  }

  get status(): Status {
    const { agent } = this.holder
    const { inputs, model: chosen } = this.runner.queue
    return {
      type: 'status',
      state: this.state,
      held: agent !== undefined,
      demo: this.parts.isDemo,
      questionId: this.questions.waiting?.id,
      queued: inputs.map(({ text }) => text),
      queue: inputs,
      ...this.standing,
      nextModel: chosen === agent?.model?.label ? undefined : chosen,
      model: agent?.model?.label,
      settings: agent?.harness.settings,
      context: agent && { tokens: agent.contextTokens, window: agent.contextWindow },
    }
  }

  /**
   * Sends the logged events above the `seq` given, the running step so far and the status, and then each
   * event as it happens. Returns the way to stop. With `sendBacklog`, the logged events go there, unread.
   */
  watch(send: (event: ChatEvent) => void, after = 0, sendBacklog?: Watcher['sendBacklog']): () => void {
    const watcher = { after, send, sendBacklog }
    const session = this.holder.agent?.session
    try {
      if (session) {
        this.feed.add(watcher, { events: session.eventsAfter(after), recent: session.recentEvents }, this.status)
      } else {
        const log = this.readStored()
        this.feed.add(watcher, { events: log.events(), recent: log.events(log.findReset()) }, this.status)
        if (hasOpenTurn(log)) this.markCrash()
      }
    } finally {
      this.update()
    }
    return () => {
      this.feed.remove(watcher)
      this.update()
    }
  }

  /** Takes a message or a slash command, after choosing `model`. Resolves to whether it was queued. */
  enter(input: string | Content[], model?: string, files: readonly Attachment[] = []): Promise<boolean> {
    return this.holder.withOpen(async (agent) => {
      if (model !== undefined) this.runner.chooseModel(agent, model)
      openStoredAttachments(agent)
      if (files.length === 0) return this.runner.enter(agent, toContent(input))
      // Before a file is stored for a session that could not begin.
      agent.checkModel()
      const typed = typeof input === 'string' && input.trim() === '' ? [] : toContent(input)
      return this.runner.enter(agent, [...typed, ...(await attach(agent, files))])
    })
  }

  /** For the next turn. What is entered from now on waits for that, and does not join the running one. */
  chooseModel(label: string): Promise<void> {
    return this.holder.withOpen((agent) => this.runner.chooseModel(agent, label))
  }

  /** Starts a turn that takes up the failed or stopped one. */
  retry(): Promise<void> {
    return this.whenIdle((agent) => this.runner.retry(agent))
  }

  editQueued(id: string, text: string): Promise<void> {
    return this.holder.withOpen((agent) => this.runner.rearrange(agent, (queue) => queue.edit(id, text)))
  }

  removeQueued(id: string): Promise<void> {
    return this.holder.withOpen((agent) => this.runner.rearrange(agent, (queue) => queue.remove(id)))
  }

  /** Runs what is parked, with no new message. */
  sendQueued(): Promise<void> {
    return this.holder.withOpen((agent) => {
      this.runner.queue.unpark()
      this.runner.proceed(agent)
    })
  }

  completePath(prefix: string): Promise<PathChoice[]> {
    return this.holder.withLimits((agent) => completePath(agent, prefix))
  }

  locateFile(path: string): Promise<LocatedFile> {
    return this.holder.withLimits((agent) => locateFile(agent, path))
  }

  /** Enters something in an idle chat, and waits for its end. Throws if it is a command that fails. */
  async perform(input: string | Content[], signal?: AbortSignal): Promise<Outcome> {
    const beginning = this.start(() => toContent(input))
    const stop = () => void this.stop()
    if (signal?.aborted) stop()
    signal?.addEventListener('abort', stop)
    try {
      const begun = await beginning
      await this.runner.idle()
      return 'turn' in begun ? { turn: await begun.turn } : begun
    } finally {
      signal?.removeEventListener('abort', stop)
    }
  }

  /** Runs a command in an idle chat, and gives its output; none if it has started a turn. */
  async runCommand(name: string, argument = ''): Promise<Output | undefined> {
    const begun = await this.start((agent) => {
      const names = this.parts.runtime.commandsOf(agent).map((command) => command.name)
      if (names.includes(name)) return toContent(`/${name} ${argument}`)
      throw new Refusal('conflict', `There is no command /${name}. ${didYouMean(name, names)}`)
    })
    return 'output' in begun ? begun.output : undefined
  }

  /** Resolves once all that was entered has ended, or has been stopped. */
  async idle(): Promise<void> {
    await this.holder.settled()
    await this.runner.idle()
  }

  /** Cancels the running turn or command. What is queued stays, and goes with the next message. */
  stop(): Promise<void> {
    return this.holder.change(() => this.cancel())
  }

  commands(): Promise<ChatCommand[]> {
    return this.holder.withLimits((agent) => this.parts.runtime.commandsOf(agent))
  }

  /** Opens the stored session now, and not with the first input. */
  resume(plugins?: AgentOptions['plugins']): Promise<Agent> {
    return this.holder.withOpen((agent) => agent, plugins)
  }

  /** Lets go of an idle session, so that another process can continue it. */
  release(): Promise<void> {
    return this.holder.change(() => this.letGoOfIdle())
  }

  /** Cancels whatever runs, and lets go. */
  close(): Promise<void> {
    return this.holder.change(async () => {
      this.cancel()
      await this.runner.idle()
      await this.letGo()
    })
  }

  /** @internal Lets go of an idle session, has it erased, and tells the watchers. */
  delete(erase: () => void): Promise<void> {
    return this.holder.change(async () => {
      await this.letGoOfIdle()
      erase()
      this.feed.publish({ type: 'deleted' })
    })
  }

  /** @internal Tells the watchers the status, and lets go of what nobody needs. */
  update(): void {
    const { agent, owner, isChanging } = this.holder
    if (agent) this.runner.save(agent)
    this.feed.publishStatus(() => this.status)
    clearTimeout(this.releaseTimer)
    if (this.runner.isBusy || isChanging || this.feed.isWatched) return
    if (!agent) this.parts.onUnused()
    else if (owner === 'user' && !this.parts.runtime.chats.isAttended) {
      this.releaseTimer = setTimeout(() => this.release().catch(() => {}), RELEASE_DELAY_MS).unref()
    }
  }

  /** For a session that is not held, and that another process may have changed. */
  private readStored(): StoredLog {
    const { store } = this.parts.runtime.agents
    const log = store.log(this.id)
    const folder = store.folderOf(this.id)
    this.standing = standingOfStored(log, folder)
    try {
      this.runner.queue.load(folder)
    } catch {
      // Whoever opens the session is warned of it.
    }
    return log
  }

  /** A turn that is open has crashed, unless another process has the session: then the lock is refused. */
  private markCrash(): void {
    const marking = this.holder.change(async () => {
      if (this.holder.agent) return
      await this.parts.runtime.agents.store.amend(this.id, (session) => {
        recover(session)
        this.feed.catchUp(session)
      })
      this.readStored()
    })
    marking.catch(() => {})
  }

  private follow(agent: Agent, owner: Owner): void {
    this.feed.catchUp(agent.session)
    agent.session.subscribe((event) => this.observe(agent, event))
    if (owner === 'user' && agent.session.turn > 0) this.takeUp(agent)
    this.standing = standingOfOpen(agent)
    this.update()
  }

  /** Deals with what the last process left. */
  private takeUp(agent: Agent): void {
    try {
      recover(agent.session)
      this.runner.queue.load(agent.session.folder())
    } catch (error) {
      agent.warn(messageOf(error))
    }
  }

  private observe(agent: Agent, event: SessionEvent): void {
    if (event.type === 'turn_start') this.isInTurn = true
    if (event.type === 'turn_end') this.isInTurn = false
    if (event.type === 'answer') this.questions.forget(event.id)
    if (event.type === 'turn_start' || event.type === 'turn_end' || markOf(event)) this.standing = standingOfOpen(agent)
    this.runner.observe(agent, event)
    this.feed.publish(event)
    if ('seq' in event) this.feed.publishStatus(() => this.status)
  }

  private async start(inputFor: (agent: Agent) => Content[]): Promise<Begun> {
    // Wrapped, so that a stop does not have to wait for a command to end.
    const { beginning } = await this.holder.withOpen((agent) => {
      const input = inputFor(agent)
      if (!this.runner.invocationOf(agent, input)?.command.isImmediate) this.requireIdle()
      return { beginning: this.runner.start(agent, input) }
    })
    return beginning.catch(asRefusal)
  }

  private whenIdle<T>(work: (agent: Agent) => T | Promise<T>): Promise<T> {
    const outcome = this.holder.withOpen((agent) => {
      this.requireIdle()
      return work(agent)
    })
    return outcome.catch(asRefusal)
  }

  private cancel(): void {
    if (this.holder.agent) this.runner.stop(this.holder.agent)
  }

  private letGoOfIdle(): Promise<void> {
    this.holder.requireNoPlugin()
    this.requireIdle()
    return this.letGo()
  }

  private letGo(): Promise<void> {
    if (this.holder.agent) this.runner.save(this.holder.agent)
    return this.holder.letGo()
  }

  private requireIdle(): void {
    if (this.state !== 'idle') throw new Refusal('conflict', 'The session is busy. Wait for it to finish, or stop it.')
  }
}
