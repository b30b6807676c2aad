import { setMaxListeners } from 'node:events'
import { didYouMean } from '@tackle/text'
import type { Command } from '../commands.ts'
import type { Harness } from '../harness.ts'
import type { Content, Message } from '../messages.ts'
import type { Model, ModelReply, ModelRequest } from '../models/adapter.ts'
import type { Mount } from '../preset/mount.ts'
import type { Session } from '../session/session.ts'
import { Clock } from '../tools/clock.ts'
import type { ToolResult, WireSchema } from '../tools/define.ts'
import { type Explanation, explainTools } from '../tools/explain.ts'
import type { ToolInfo } from '../tools/extensions.ts'
import { CallQueue } from '../tools/queue.ts'
import { dateNotice, logContext, logSettings } from './context.ts'
import { runTurn } from './loop.ts'
import type { Answer, Question, Questions } from './questions.ts'
import { recover } from './recover.ts'
import { observeTurn, type Turn } from './turn.ts'

interface AgentParts {
  harness: Harness
  session: Session
  id: string | undefined
  parent: Agent | undefined
  model: Model | undefined
  maxSteps: number
  questions: Questions
  onClose(): void | Promise<void>
}

/** A model at work in one session, with the tools that it is permitted. */
export class Agent {
  readonly harness: Harness
  readonly session: Session
  /** The agent's name in the policy, if it has one. */
  readonly id: string | undefined
  /** The agent that started this one. A subagent may call only what its parent may. */
  readonly parent: Agent | undefined
  /** Undefined until one is set up; tools can be listed and called without. */
  model: Readonly<Model> | undefined
  /** In tokens. It changes when the server says otherwise. */
  contextWindow: number
  /** @internal */
  readonly maxSteps: number
  /** @internal */
  readonly questions: Questions
  /** @internal */
  readonly clock = new Clock()
  /** @internal */
  readonly calls = new CallQueue()
  /** @internal */
  readonly queued: Content[][] = []
  /** @internal */
  stopReason: string | undefined
  private readonly onClose: AgentParts['onClose']
  private readonly lifetime = newController()
  private work: { controller: AbortController; done: Promise<unknown>; isTurn: boolean } | undefined
  private notices: string[] = []
  /** The mount and the model that the logged context was last checked against. */
  private checked: { mount: Mount; model: Model } | undefined
  private reloaded = false
  private closing: Promise<void> | undefined

  /** @internal */
  constructor(parts: AgentParts) {
    this.harness = parts.harness
    this.session = parts.session
    this.id = parts.id
    this.parent = parts.parent
    this.model = parts.model
    this.maxSteps = parts.maxSteps
    this.questions = parts.questions
    this.onClose = parts.onClose
    this.contextWindow = this.mount.models.contextWindow(parts.model)
  }

  /** @internal */
  get mount(): Mount {
    return this.harness.mount
  }

  /** Whether a turn or a command is running. */
  get busy(): boolean {
    return this.work !== undefined
  }

  /** About how many tokens the next request will have. */
  get contextTokens(): number {
    return this.session.history.tokens
  }

  /** Throws a `ConfigError` that says what to set up, unless the model can be asked. It makes no request. */
  checkModel(): void {
    this.mount.models.connect(this.model)
  }

  /** Starts a turn. Throws at once when the agent is busy or has no usable model. */
  send(message: string | Content[], { signal }: { signal?: AbortSignal } = {}): Turn {
    this.checkModel()
    const { controller, finish } = this.startWork(true, signal)
    return observeTurn(this.session, () => runTurn(this, toContent(message), controller.signal).finally(finish))
  }

  /** Adds a user message to the running turn at its next step, or else to the next turn. */
  queue(message: string | Content[]): void {
    this.queued.push(toContent(message))
  }

  /** Takes back the queued messages that the model has not been given. */
  unqueue(): Content[][] {
    return this.queued.splice(0)
  }

  /** Cancels the running turn or command. The session stays valid. */
  cancel(): void {
    this.work?.controller.abort()
  }

  /** Ends the turn as failed once the calls of this step have ended. */
  stop(reason: string): void {
    this.stopReason ??= reason
  }

  /** Tells the model something, before its next request. */
  inject(text: string): void {
    this.notices.push(text)
    if (!this.work?.isTurn && this.session.turn > 0) this.flushNotices()
  }

  /** Tells the user something. The model does not see it. */
  warn(text: string): void {
    if (this.session.turn === 0) this.mount.warn(text)
    else this.session.announce({ type: 'warning', text })
  }

  /** Asks the user. Timeouts pause meanwhile, and with nobody to ask the answer is no. */
  ask(question: Question, signal: AbortSignal = this.lifetime.signal): Promise<Answer> {
    const lineage: Agent[] = []
    for (let agent: Agent | undefined = this; agent; agent = agent.parent) lineage.push(agent)
    return this.questions.ask(question, lineage, signal)
  }

  /** Calls a tool with no model. From inside a tool, use `exec.call`. */
  call(name: string, args: unknown = {}, { signal }: { signal?: AbortSignal } = {}): Promise<ToolResult> {
    const either = signal ? AbortSignal.any([signal, this.lifetime.signal]) : this.lifetime.signal
    return this.mount.tools.execute({ name, args, agent: this, signal: either })
  }

  /** The tools as the model is told of them. */
  wireSchemas(): WireSchema[] {
    return this.mount.tools.wireSchemas(this)
  }

  /** The tools that the agent may call. */
  permittedTools(): ToolInfo[] {
    return this.mount.tools.permitted(this)
  }

  /** Why each of the named tools is visible or not; by default, every tool that is known. */
  explain(names?: string[]): Explanation[] {
    return explainTools(this.mount, this, names)
  }

  /** The slash commands that plugins have added. */
  commands(): readonly Command[] {
    return this.mount.commands.list()
  }

  /** Runs a slash command between turns, and gives its text. */
  async runCommand(name: string, argument = ''): Promise<string> {
    const command = this.commands().find((candidate) => candidate.name === name)
    const names = this.commands().map((candidate) => candidate.name)
    if (!command) throw new Error(`There is no command /${name}. ${didYouMean(name, names)}`)
    const { controller, finish } = this.startWork(false)
    try {
      recover(this.session)
      return await command.run(this, argument, controller.signal)
    } finally {
      finish()
    }
  }

  /** Switches to `provider/model` from the next turn on. The policy is applied afresh. */
  setModel(label: string, baseUrl?: string): void {
    this.requireIdle()
    const { models } = this.mount
    const chosen = models.choose({ option: label, baseUrl })
    // A base URL was given for one provider, and must not get another's key.
    const kept = chosen?.provider === this.model?.provider ? this.model?.baseUrl : undefined
    this.model = models.connect(chosen && { ...chosen, baseUrl: baseUrl ?? kept }).model
    this.contextWindow = models.contextWindow(this.model)
  }

  /** Asks the model something aside, with no tools. Nothing of it is logged. */
  complete(request: Pick<ModelRequest, 'system' | 'messages' | 'signal' | 'maxOutputTokens'>): Promise<ModelReply> {
    return this.request({ ...request, tools: [], resetAt: request.messages.length, onDelta() {} })
  }

  /** Replaces the conversation from here on; the log keeps everything. Each call must keep its result after it. */
  replaceHistory(messages: Message[], reason: string): void {
    this.session.append({ type: 'history', reason, messages })
  }

  /** Cancels any work, waits for it to end, and releases the session with all that plugins keep for it. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      this.lifetime.abort()
      await this.work?.done
      await this.calls.idle()
      await this.session.close()
      await this.onClose()
    })()
    return this.closing
  }

  /** @internal */
  request(request: Omit<ModelRequest, keyof ReturnType<Mount['models']['connect']> | 'session' | 'onRetry' | 'warn'>) {
    const { adapter, ...connection } = this.mount.models.connect(this.model)
    return adapter.request({
      ...connection,
      ...request,
      session: this.session,
      onRetry: (retry) => this.session.emit({ type: 'retry', ...retry }),
      warn: (text) => this.warn(text),
    })
  }

  /** @internal The settings and the message come first, so that a list of sessions reads little of each log. */
  async beginTurn(message: Content[]): Promise<void> {
    const { session, mount } = this
    const { model } = mount.models.connect(this.model)
    this.stopReason = undefined
    recover(session)
    const settings = this.checked?.mount === mount ? undefined : logSettings(this)
    session.append({ type: 'turn_start' })
    if (settings?.changedFiles.length && !this.reloaded) {
      this.warn(`Changed since this session last ran: ${settings.changedFiles.join(', ')}`)
    }
    const date = dateNotice(this)
    if (date) this.notices.unshift(date)
    this.queued.push(message)
    this.flushInbox()
    if (this.checked?.mount === mount && this.checked.model === this.model) return
    await logContext(this, model, this.reloaded || settings?.isNew === true)
    this.checked = { mount, model: this.model ?? model }
    this.reloaded = false
  }

  /** @internal */
  flushInbox(): void {
    this.flushNotices()
    for (const content of this.queued.splice(0)) this.session.append({ type: 'user', content })
  }

  /** @internal */
  noteReload(): void {
    this.reloaded = true
    if (this.session.turn > 0) logSettings(this)
  }

  /** @internal */
  requireIdle(): void {
    if (this.closing) throw new Error(`The session ${this.session.header.id} is closed.`)
    if (this.work) throw new Error('The agent is busy. Wait for the turn to end, or cancel it.')
  }

  private flushNotices(): void {
    for (const text of this.notices.splice(0)) this.session.append({ type: 'notice', text })
  }

  private startWork(isTurn: boolean, outer?: AbortSignal): { controller: AbortController; finish(): void } {
    this.requireIdle()
    const controller = newController()
    const abort = () => controller.abort()
    const signals = outer ? [outer, this.lifetime.signal] : [this.lifetime.signal]
    for (const signal of signals) signal.addEventListener('abort', abort)
    if (outer?.aborted) abort()
    let resolve = () => {}
    this.work = { controller, isTurn, done: new Promise<void>((done) => (resolve = done)) }
    const finish = () => {
      for (const signal of signals) signal.removeEventListener('abort', abort)
      this.work = undefined
      resolve()
    }
    return { controller, finish }
  }
}

/** Parallel calls each listen to the one signal, which is no leak. */
function newController(): AbortController {
  const controller = new AbortController()
  setMaxListeners(0, controller.signal)
  return controller
}

function toContent(message: string | Content[]): Content[] {
  return typeof message === 'string' ? [{ type: 'text', text: message }] : message
}
