import {
  type Agent,
  type AgentOptions,
  type Answer,
  type Answerer,
  type Content,
  type Question,
  type SessionEvent,
  type TurnResult,
  textOf,
} from '@tackle/host'
import { didYouMean } from '@tackle/text'
import type { ChatCommand } from './commands.ts'
import type { ChatEvent, ChatState, Output, Status } from './events.ts'
import { Feed } from './feed.ts'
import { type Begun, InputRunner, toContent } from './input-runner.ts'
import { asRefusal, Refusal } from './refusal.ts'
import type { Runtime } from './runtime.ts'

/** Long enough for a page to reload. */
export const RELEASE_DELAY_MS = 3000

interface ChatParts {
  id: string
  runtime: Runtime
  /** Answers in the front end's place, as --yes does. */
  answer: Answerer | undefined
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
  private cost: number | undefined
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
    return {
      type: 'status',
      state: this.state,
      held: agent !== undefined,
      demo: this.parts.isDemo,
      questionId: this.asking?.id,
      queued: this.runner.queued.map(textOf),
      model: agent?.model?.label,
      settings: agent?.harness.settings,
      context: agent && { tokens: agent.contextTokens, window: agent.contextWindow },
      cost: this.cost,
    }
  }

  /**
   * Sends the logged events above the `seq` given, the running step so far and the status, and then each
   * event as it happens. Returns the way to stop.
   */
  watch(send: (event: ChatEvent) => void, after = 0): () => void {
    const watcher = { after, send }
    try {
      const events =
        this.held?.agent.session.eventsAfter(after) ?? this.parts.runtime.agents.store.log(this.id).events()
      this.feed.add(watcher, events, this.status)
    } finally {
      this.update()
    }
    return () => {
      this.feed.remove(watcher)
      this.update()
    }
  }

  /** Takes a message or a slash command, after a switch to `model`. Resolves to whether it was queued. */
  enter(input: string | Content[], model?: string): Promise<boolean> {
    return this.change(async () => {
      const agent = await this.open()
      if (model !== undefined && model !== agent.model?.label) {
        this.requireIdle()
        agent.setModel(model, this.parts.runtime.agents.baseUrlFor(model))
      }
      return this.runner.enter(agent, toContent(input))
    })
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
    this.asking.resolve(answer)
    this.asking = undefined
  }

  /** Cancels the running turn or command. What is queued stays, and goes with the next message. */
  stop(): Promise<void> {
    return this.change(async () => this.held && this.runner.stop(this.held.agent))
  }

  /** Takes back all that is queued. */
  unqueue(): Content[][] {
    const inputs = this.runner.unqueue(this.held?.agent)
    this.update()
    return inputs
  }

  commands(): Promise<ChatCommand[]> {
    const { runtime } = this.parts
    return this.change(async () => {
      if (this.held) return runtime.commandsOf(this.held.agent)
      const standIn = await runtime.agents.openLike(this.id)
      const commands = runtime.commandsOf(standIn)
      await standIn.close()
      return commands
    })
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

  /** @internal */
  readonly ask: Answerer = (question, context) => {
    if (this.parts.answer) return this.parts.answer(question, context)
    return new Promise((resolve) => {
      this.asking = { id: context.id, question, resolve }
      this.update()
    })
  }

  /** @internal A session that a plugin runs can be watched and stopped, and takes no input. */
  hold(agent: Agent, by: 'user' | 'plugin'): Agent {
    this.held = { agent, by }
    this.cost = agent.session.history.spent.cost
    this.feed.catchUp(agent.session)
    agent.session.subscribe((event) => this.observe(agent, event))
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
    this.feed.publishStatus(this.status)
    clearTimeout(this.releaseTimer)
    if (this.runner.isBusy || this.changes > 0 || this.feed.isWatched) return
    if (!this.held) {
      if (this.runner.queued.length === 0) this.parts.onUnused()
    } else if (this.held.by === 'user' && !this.parts.runtime.chats.isAttended) {
      this.releaseTimer = setTimeout(() => this.release().catch(() => {}), RELEASE_DELAY_MS).unref()
    }
  }

  private async open(plugins?: AgentOptions['plugins']): Promise<Agent> {
    this.requireNoPlugin()
    if (this.held) return this.held.agent
    const request = { resume: this.id, answer: this.ask, plugins }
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
    if (event.type === 'turn_end') {
      this.isInTurn = false
      this.cost = agent.session.history.spent.cost
    }
    if (event.type === 'answer' && event.id === this.asking?.id) this.asking = undefined
    this.runner.observe(agent, event)
    this.feed.publish(event)
    if ('seq' in event) this.feed.publishStatus(this.status)
  }
}
