import type { Agent, AgentOptions, Answer, Answerer, Content, Question, SessionEvent, TurnResult } from '@tackle/host'
import { recover } from '@tackle/host/internal'
import { messageOf } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import type { Places, PlannedFile } from '@tackle/workspace/undo'
import { type Attachment, attach, openStoredAttachments } from './attachments.ts'
import type { Audience } from './chats.ts'
import type { ChatCommand } from './commands.ts'
import type { ChatEvent, ChatState, Output, Status } from './events.ts'
import { Feed } from './feed.ts'
import { completePath, type LocatedFile, locateFile, type PathChoice } from './files.ts'
import {
  diffFiles,
  previewFiles,
  type Restoration,
  type RewindScope,
  revertFiles,
  revertsToRewind,
  rewind,
} from './going-back.ts'
import { type Begun, InputRunner, toContent } from './input-runner.ts'
import { markOf } from './marks.ts'
import { asRefusal, Refusal } from './refusal.ts'
import type { Runtime } from './runtime.ts'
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
export type Outcome = { turn: TurnResult } | { output: Output }

/**
 * A session that is watched or run. Watching only reads its log; entering something takes its lock.
 * Releasing that ends its shell and its jobs, so it is kept until it is idle and nobody attends.
 */
export class Chat {
  readonly id: string
  private readonly parts: ChatParts
  private readonly feed = new Feed()
  private readonly runner: InputRunner
  private held: { agent: Agent; by: 'user' | 'plugin' } | undefined
  private asking: { id: string; question: Question; resolve(answer: Answer): void } | undefined
  private isInTurn = false
  private standing = NOT_BEGUN
  /** Opening, taking input and closing happen one at a time. */
  private lastChange: Promise<unknown> = Promise.resolve()
  private changes = 0
  private releaseTimer: NodeJS.Timeout | undefined

  constructor(parts: ChatParts) {
    this.id = parts.id
    this.parts = parts
    this.runner = new InputRunner({
      runtime: parts.runtime,
      publish: (event) => this.feed.publish(event),
      onChange: () => this.update(),
    })
  }

  /** The open session's agent. A chat has one from the time that it is opened or resumed until it is released. */
  get agent(): Agent {
    if (!this.held) throw new Refusal('conflict', `The session ${this.id} is not open.`)
    return this.held.agent
  }

  /** The question that waits for an answer, in full: its event has secrets blanked out. */
  get question(): Question | undefined {
    return this.asking?.question
  }

  get state(): ChatState {
    if (this.asking) return 'waiting'
    return this.runner.isBusy || this.isInTurn ? 'running' : 'idle'
  }

  get status(): Status {
    const agent = this.held?.agent
    const { inputs, model: chosen } = this.runner.queue
    return {
      type: 'status',
      state: this.state,
      held: agent !== undefined,
      demo: this.parts.isDemo,
      questionId: this.asking?.id,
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
   * event as it happens. Returns the way to stop.
   */
  watch(send: (event: ChatEvent) => void, after = 0): () => void {
    const watcher = { after, send }
    try {
      if (this.held) this.feed.add(watcher, this.held.agent.session.eventsAfter(after), this.status)
      else {
        const log = this.readStored()
        this.feed.add(watcher, log.events(), this.status)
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
    return this.withOpen(async (agent) => {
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
    return this.withOpen((agent) => this.runner.chooseModel(agent, label))
  }

  /** Starts a turn that takes up the failed or stopped one. */
  retry(): Promise<void> {
    return this.whenIdle((agent) => this.runner.retry(agent))
  }

  editQueued(id: string, text: string): Promise<void> {
    return this.withOpen((agent) => this.runner.rearrange(agent, (queue) => queue.edit(id, text)))
  }

  removeQueued(id: string): Promise<void> {
    return this.withOpen((agent) => this.runner.rearrange(agent, (queue) => queue.remove(id)))
  }

  /** Runs what is parked, with no new message. */
  sendQueued(): Promise<void> {
    return this.withOpen((agent) => {
      this.runner.queue.unpark()
      this.runner.proceed(agent)
    })
  }

  /** Restores the files of that turn, and of no other. */
  undo(turn: number): Promise<Restoration> {
    return this.whenIdle((agent) => revertFiles(agent, { direction: 'undo', turn }))
  }

  redo(turn: number): Promise<Restoration> {
    return this.whenIdle((agent) => revertFiles(agent, { direction: 'redo', turn }))
  }

  /** Goes back to just before `turn`. The turn after the last takes a rewind back. */
  rewind(turn: number, scope: RewindScope): Promise<Restoration> {
    return this.whenIdle((agent) => rewind(agent, turn, scope))
  }

  previewUndo(turn: number): Promise<PlannedFile[]> {
    return previewFiles(this.places, [{ direction: 'undo', turn }])
  }

  previewRedo(turn: number): Promise<PlannedFile[]> {
    return previewFiles(this.places, [{ direction: 'redo', turn }])
  }

  previewRewind(turn: number): Promise<PlannedFile[]> {
    const { places } = this
    const events = this.held?.agent.session.events ?? this.parts.runtime.agents.store.read(this.id).events
    return previewFiles(places, revertsToRewind(events, places.sessionFolder, turn))
  }

  /** What the session, or one turn, has changed in files, as a unified diff. */
  diff(turn?: number): Promise<string> {
    return this.withLimits((agent) => diffFiles(agent, this.places.sessionFolder, turn))
  }

  completePath(prefix: string): Promise<PathChoice[]> {
    return this.withLimits((agent) => completePath(agent, prefix))
  }

  locateFile(path: string): Promise<LocatedFile> {
    return this.withLimits((agent) => locateFile(agent, path))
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
    await this.lastChange
    await this.runner.idle()
  }

  answer(questionId: string, answer: Answer): void {
    if (this.asking?.id !== questionId) throw new Refusal('conflict', 'That question is no longer open.')
    if (answer.choice !== 'once' && answer.choice !== 'no' && !this.asking.question.canRemember) {
      throw new Refusal('invalid', 'This answer cannot be remembered. Choose "once" or "no".')
    }
    if (answer.choice !== 'no' && answer.wider && !this.asking.question.widerRules) {
      throw new Refusal('invalid', 'This question offers no wider rule. Answer it without "wider".')
    }
    if (answer.choice !== 'no' && this.asking.question.choices && !answer.text?.trim()) {
      throw new Refusal('invalid', 'This question needs an answer in words: one of its choices, or your own.')
    }
    this.asking.resolve(answer)
    this.asking = undefined
  }

  /** Cancels the running turn or command. What is queued stays, and goes with the next message. */
  stop(): Promise<void> {
    return this.change(async () => this.held && this.runner.stop(this.held.agent))
  }

  /** Takes back all that is queued. */
  unqueue(): Content[][] {
    const inputs = this.runner.unqueue(this.agent)
    this.update()
    return inputs
  }

  commands(): Promise<ChatCommand[]> {
    return this.withLimits((agent) => this.parts.runtime.commandsOf(agent))
  }

  /** Opens the stored session now, and not with the first input. */
  resume(plugins?: AgentOptions['plugins']): Promise<Agent> {
    return this.change(() => this.open(plugins))
  }

  /** Lets go of an idle session, so that another process can continue it. */
  release(): Promise<void> {
    return this.change(async () => {
      this.requireNoPlugin()
      this.requireIdle()
      await this.letGo()
    })
  }

  /** Cancels whatever runs, and lets go. */
  close(): Promise<void> {
    return this.change(async () => {
      if (this.held) this.runner.stop(this.held.agent)
      await this.runner.idle()
      await this.letGo()
    })
  }

  /** @internal Lets go of an idle session, has it erased, and tells the watchers. */
  delete(erase: () => void): Promise<void> {
    return this.change(async () => {
      this.requireNoPlugin()
      this.requireIdle()
      await this.letGo()
      erase()
      this.feed.publish({ type: 'deleted' })
    })
  }

  /** @internal */
  readonly ask: Answerer = (question, context) => {
    // --yes approves, but it cannot choose.
    const isForUser = question.choices !== undefined && this.parts.hasUser
    if (this.parts.answer && !isForUser) return this.parts.answer(question, context)
    return new Promise((resolve) => {
      this.asking = { id: context.id, question, resolve }
      this.update()
    })
  }

  /** @internal A session that a plugin runs can be watched and stopped, and takes no input. */
  hold(agent: Agent, by: 'user' | 'plugin'): Agent {
    this.held = { agent, by }
    this.feed.catchUp(agent.session)
    agent.session.subscribe((event) => this.observe(agent, event))
    if (by === 'user' && agent.session.turn > 0) this.takeUp(agent)
    this.standing = standingOfOpen(agent)
    this.update()
    return agent
  }

  /** @internal The agent has been closed. */
  forgetAgent(): void {
    this.held = undefined
    this.update()
  }

  /** @internal Tells the watchers the status, and lets go of what nobody needs. */
  update(): void {
    if (this.held) this.runner.save(this.held.agent)
    this.feed.publishStatus(this.status)
    clearTimeout(this.releaseTimer)
    if (this.runner.isBusy || this.changes > 0 || this.feed.isWatched) return
    if (!this.held) this.parts.onUnused()
    else if (this.held.by === 'user' && !this.parts.runtime.chats.isAttended) {
      this.releaseTimer = setTimeout(() => this.release().catch(() => {}), RELEASE_DELAY_MS).unref()
    }
  }

  private get places(): Places {
    const { store, cwd, home } = this.parts.runtime.agents
    return { sessionFolder: store.folderOf(this.id), root: cwd, home }
  }

  /** For a session that is not held, and that another process may have changed. */
  private readStored() {
    const log = this.parts.runtime.agents.store.log(this.id)
    const { sessionFolder } = this.places
    this.standing = standingOfStored(log, sessionFolder)
    try {
      this.runner.queue.load(sessionFolder)
    } catch {
      // Whoever opens the session is warned of it.
    }
    return log
  }

  /** A turn that is open has crashed, unless another process has the session: then the lock is refused. */
  private markCrash(): void {
    const marking = this.change(async () => {
      if (this.held) return
      await this.parts.runtime.agents.store.amend(this.id, (session) => {
        recover(session)
        this.feed.catchUp(session)
      })
      this.readStored()
    })
    marking.catch(() => {})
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

  private withOpen<T>(work: (agent: Agent) => T | Promise<T>): Promise<T> {
    return this.change(async () => work(await this.open()))
  }

  private whenIdle<T>(work: (agent: Agent) => T | Promise<T>): Promise<T> {
    return this.withOpen((agent) => {
      this.requireIdle()
      return work(agent)
    }).catch(asRefusal)
  }

  /** For a look at what the session may do. It takes no lock: a stand-in has the same settings. */
  private withLimits<T>(look: (agent: Agent) => T | Promise<T>): Promise<T> {
    return this.change(async () => {
      if (this.held) return look(this.held.agent)
      const standIn = await this.parts.runtime.agents.openLike(this.id)
      try {
        return await look(standIn)
      } finally {
        await standIn.close()
      }
    })
  }

  private async open(plugins?: AgentOptions['plugins']): Promise<Agent> {
    this.requireNoPlugin()
    if (this.held) return this.held.agent
    const request = { resume: this.id, answer: this.ask, hasUser: this.parts.hasUser, plugins }
    return this.hold(await this.parts.runtime.agents.open(request).catch(asRefusal), 'user')
  }

  private async start(inputFor: (agent: Agent) => Content[]): Promise<Begun> {
    // Wrapped, so that a stop does not have to wait for a command to end.
    const { beginning } = await this.change(async () => {
      const agent = await this.open()
      const input = inputFor(agent)
      if (!this.runner.invocationOf(agent, input)?.command.isImmediate) this.requireIdle()
      return { beginning: this.runner.start(agent, input) }
    })
    return beginning.catch(asRefusal)
  }

  private async letGo(): Promise<void> {
    try {
      if (this.held) this.runner.save(this.held.agent)
      await this.held?.agent.close()
    } finally {
      this.held = undefined
    }
  }

  private requireIdle(): void {
    if (this.state !== 'idle') throw new Refusal('conflict', 'The session is busy. Wait for it to finish, or stop it.')
  }

  private requireNoPlugin(): void {
    if (this.held?.by !== 'plugin') return
    throw new Refusal('conflict', 'A plugin has this session open. It can be continued here once that lets go.')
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

  private observe(agent: Agent, event: SessionEvent): void {
    if (event.type === 'turn_start') this.isInTurn = true
    if (event.type === 'turn_end') this.isInTurn = false
    if (event.type === 'answer' && event.id === this.asking?.id) this.asking = undefined
    if (event.type === 'turn_start' || event.type === 'turn_end' || markOf(event)) this.standing = standingOfOpen(agent)
    this.runner.observe(agent, event)
    this.feed.publish(event)
    if ('seq' in event) this.feed.publishStatus(this.status)
  }
}
