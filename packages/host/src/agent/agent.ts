import type { Command, CommandResult } from '../commands.ts'
import type { Harness } from '../harness.ts'
import { publishEvent } from '../listeners.ts'
import { type Content, type Message, noUsage } from '../messages.ts'
import type { Model, ModelReply, ModelRequest } from '../models/adapter.ts'
import { type Effort, requireEffort } from '../models/effort.ts'
import type { Mount } from '../preset/mount.ts'
import { separateThinking } from '../replies/thinking.ts'
import type { Session } from '../session/session.ts'
import { Clock } from '../tools/clock.ts'
import type { ToolResult, WireSchema } from '../tools/define.ts'
import { type Explanation, explainTools } from '../tools/explain.ts'
import type { ToolInfo } from '../tools/extensions.ts'
import { CallQueue } from '../tools/queue.ts'
import { Inbox } from './inbox.ts'
import { runTurn } from './loop.ts'
import type { Answer, Question, Questions } from './questions.ts'
import { recover } from './recover.ts'
import { type Prompt, Requester, type RequestOptions } from './requester.ts'
import { TaskRunner } from './task-runner.ts'
import { observeTurn, type Turn } from './turn.ts'
import { TurnPreamble } from './turn-preamble.ts'

interface AgentParts {
  harness: Harness
  session: Session
  id: string | undefined
  parent: Agent | undefined
  model: Model | undefined
  maxSteps: number
  requests: RequestOptions
  questions: Questions
  onClose(): void | Promise<void>
}

/** A model at work in one session, with the tools that it is permitted. */
export class Agent {
  /** It changes when a chat switches to another preset. */
  harness: Harness
  readonly session: Session
  /** The agent's name in the policy, if it has one. */
  readonly id: string | undefined
  /** The agent that started this one. A subagent may call only what its parent may. */
  readonly parent: Agent | undefined
  /** Undefined until one is set up; tools can be listed and called without. */
  model: Readonly<Model> | undefined
  /** @internal */
  readonly maxSteps: number
  /** @internal */
  readonly questions: Questions
  /** @internal */
  readonly clock = new Clock()
  /** @internal */
  readonly calls = new CallQueue()
  /** @internal */
  readonly inbox = new Inbox(this)
  /** @internal */
  readonly tasks: TaskRunner
  /** @internal */
  readonly requester: Requester
  /** @internal */
  readonly preamble = new TurnPreamble(this)
  /** @internal */
  stopReason: string | undefined
  /** @internal */
  turnUsage = noUsage()
  private readonly onClose: AgentParts['onClose']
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
    this.tasks = new TaskRunner(parts.session.header.id)
    this.requester = new Requester(this, parts.requests)
    this.session.subscribe((event) => publishEvent(this, event))
  }

  /** @internal */
  get mount(): Mount {
    return this.harness.mount
  }

  /** Whether a turn or a command is running. */
  get busy(): boolean {
    return this.tasks.running !== undefined
  }

  /** Whether nothing may be changed until the user accepts a plan. A subagent plans while its parent does. */
  get isPlanning(): boolean {
    return this.session.history.isPlanning || this.parent?.isPlanning === true
  }

  /** Whether a person is there to answer a question that has `choices`. */
  get hasUser(): boolean {
    return this.questions.hasUser
  }

  /** In tokens. It changes when the server says otherwise. */
  get contextWindow(): number {
    return this.requester.namedWindow ?? this.mount.models.contextWindow(this.model)
  }

  set contextWindow(tokens: number) {
    this.requester.namedWindow = tokens
  }

  /** How hard the model is asked to think. Undefined leaves it at the model's usual level. */
  get effort(): Effort | undefined {
    return this.requester.effort
  }

  /** About how many tokens the next request will have. */
  get contextTokens(): number {
    return this.session.history.tokens
  }

  /** Throws a `ConfigError` that says what to set up, unless the model can be asked. It makes no request. */
  checkModel(): void {
    this.requester.check()
  }

  /** Starts a turn. Throws at once when the agent is busy or has no usable model. */
  send(message: string | Content[], { signal }: { signal?: AbortSignal } = {}): Turn {
    return this.startTurn(toContent(message), signal)
  }

  /** @internal Starts a turn that takes up the last one where it failed. */
  retry(): Turn {
    return this.startTurn(undefined)
  }

  /** Adds a user message to the running turn at its next step, or else to the next turn. */
  queue(message: string | Content[]): void {
    this.inbox.messages.push(toContent(message))
  }

  /** Takes back the queued messages that the model has not been given. */
  unqueue(): Content[][] {
    return this.inbox.messages.splice(0)
  }

  /** Cancels the running turn or command. The session stays valid. */
  cancel(): void {
    this.tasks.cancel()
  }

  /** Ends the turn as failed once the calls of this step have ended. */
  stop(reason: string): void {
    this.stopReason ??= reason
  }

  /** Tells the model something, before its next request. */
  inject(text: string): void {
    this.inbox.notices.push(text)
    if (this.tasks.running !== 'turn' && this.session.turn > 0) this.inbox.flushNotices()
  }

  /** Tells the user something. The model does not see it. */
  warn(text: string): void {
    if (this.session.turn === 0) this.mount.warn(text)
    else this.session.announce({ type: 'warning', text })
  }

  /** Asks the user. Timeouts pause meanwhile, and with nobody to ask the answer is no. */
  ask(question: Question, signal: AbortSignal = this.tasks.signal): Promise<Answer> {
    return this.questions.ask(question, this.lineage(), signal)
  }

  /** Calls a tool with no model. From inside a tool, use `exec.call`. */
  call(name: string, args: unknown = {}, { signal }: { signal?: AbortSignal } = {}): Promise<ToolResult> {
    const either = signal ? AbortSignal.any([signal, this.tasks.signal]) : this.tasks.signal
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

  /** Runs a slash command between turns, and gives its text, or the answer to the prompt that it returns. */
  async runCommand(name: string, argument = ''): Promise<string> {
    const result = await this.evaluateCommand(name, argument)
    if (typeof result === 'string') return result
    const { outcome, text, error } = await this.send(result.prompt).result
    if (outcome !== 'done') throw new Error(error ?? `/${name} was cancelled.`)
    return text
  }

  /** @internal Starts no turn. */
  async evaluateCommand(name: string, argument: string): Promise<CommandResult> {
    const { signal, finish } = this.tasks.start('command')
    try {
      recover(this.session)
      const result = await this.mount.commands.run(name, this, argument, signal)
      if (typeof result !== 'string' && signal.aborted) throw new Error(`/${name} was cancelled.`)
      return result
    } finally {
      finish()
    }
  }

  /** Switches to `provider/model` from the next turn on. The policy is applied afresh. */
  setModel(label: string, baseUrl?: string): void {
    this.tasks.requireIdle()
    this.requester.switchTo(label, baseUrl)
  }

  /** Sets the effort from the next request on. Undefined goes back to that of the preset or config.yml. */
  setEffort(effort: Effort | undefined): void {
    this.requester.chosenEffort = requireEffort(effort)
  }

  /** Asks the model something aside, with no tools. Nothing of it is logged. */
  async complete(
    request: Pick<ModelRequest, 'system' | 'messages' | 'signal' | 'maxOutputTokens'>,
  ): Promise<ModelReply> {
    const reply = await this.request({ ...request, tools: [], resetAt: request.messages.length, onDelta() {} })
    return { ...reply, content: separateThinking(reply.content) }
  }

  /** Replaces the conversation from here on; the log keeps everything. Each call must keep its result after it. */
  replaceHistory(messages: Message[], reason: string): void {
    this.session.append({ type: 'history', reason, messages })
  }

  /** From `request/before`: shows the model the tools and the system text as they are now. A change is a logged reset. */
  refreshContext(): Promise<void> {
    return this.preamble.refresh()
  }

  /** Cancels any work, waits for it to end, and releases the session with all that plugins keep for it. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      await this.tasks.end()
      await this.calls.idle()
      await this.session.close()
      await this.onClose()
    })()
    return this.closing
  }

  /** @internal */
  request(prompt: Prompt): Promise<ModelReply> {
    return this.requester.request(prompt)
  }

  /** @internal */
  lineage(): Agent[] {
    return [this, ...(this.parent?.lineage() ?? [])]
  }

  private startTurn(message: Content[] | undefined, signal?: AbortSignal): Turn {
    this.checkModel()
    const task = this.tasks.start('turn', signal)
    return observeTurn(this.session, () => runTurn(this, message, task.signal).finally(task.finish))
  }
}

function toContent(message: string | Content[]): Content[] {
  return typeof message === 'string' ? [{ type: 'text', text: message }] : message
}
