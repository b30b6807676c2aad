import {
  type AgentContext,
  type ContentBlock,
  type PromptResponse,
  RequestError,
  type RequestPermissionRequest,
  type SessionConfigOption,
  type SessionUpdate,
  type SetSessionConfigOptionResponse,
  type StopReason,
} from '@agentclientprotocol/sdk'
import { type Answer, ConfigError, type Question, type TurnResult } from '@tackle/host'
import {
  type Chat,
  type ChatEvent,
  type CommandContext,
  type Output,
  Refusal,
  type Runtime,
  type Status,
} from '@tackle/runtime'
import { fenced } from '@tackle/runtime/fenced'
import { ERROR } from './errors.ts'
import { availableCommandsOf, configOptionsOf, isOption } from './options.ts'
import { offersFor, questionContent } from './permission.ts'
import { messageOfPrompt } from './prompt.ts'
import { stopReasonFor } from './stop-reason.ts'
import { describeCall } from './tool-calls.ts'
import { Updates } from './updates.ts'

export interface Editor {
  readonly client: AgentContext
  readonly showsNotices: boolean
}

interface SessionParts {
  editor: Editor
  runtime: Runtime
  chat: Chat
  /** The folder, as the editor names it. */
  cwd: string
  /** Sends the stored conversation first. */
  replays: boolean
}

/** One thread of the editor, drawn from one chat. */
export class EditorSession {
  /** /new and /resume change it, and the editor's id stays. */
  chat: Chat
  private readonly id: string
  private readonly parts: SessionParts
  private readonly updates: Updates
  private stopWatching = () => {}
  private prompting: AbortController | undefined
  private askedId: string | undefined
  private readonly shownWarnings = new Set<string>()
  /** The last update of each kind that states how things are, as JSON. */
  private readonly stated = new Map<string, string>()

  constructor(parts: SessionParts) {
    this.parts = parts
    this.chat = parts.chat
    this.id = parts.chat.id
    this.updates = new Updates({
      agent: () => this.chat.agent,
      cwd: parts.cwd,
      showsNotices: parts.editor.showsNotices,
      send: (update) => this.send(update),
    })
    this.follow(parts.chat, parts.replays)
    // The editor has to learn the session's id first.
    setImmediate(() => this.chat.status.held && this.stateMenus())
  }

  private get context(): CommandContext {
    return { agent: this.chat.agent, runtime: this.parts.runtime }
  }

  async prompt(blocks: ContentBlock[], withdrawn: AbortSignal): Promise<PromptResponse> {
    const message = messageOfPrompt(blocks)
    // An editor may cancel a prompt and send the next without waiting.
    if (this.prompting?.signal.aborted) await this.chat.idle()
    else if (this.prompting) throw new Refusal('conflict', 'A prompt is running. Wait for its end, or cancel it.')
    const prompting = new AbortController()
    const signal = AbortSignal.any([prompting.signal, withdrawn])
    this.prompting = prompting
    this.showWarnings()
    this.updates.skipsNextMessage = true
    try {
      const outcome = await this.chat.perform(message, signal)
      if ('output' in outcome) this.showOutput(outcome.output)
      if (signal.aborted) return { stopReason: 'cancelled' }
      return { stopReason: 'turn' in outcome ? this.stopReasonOf(outcome.turn) : 'end_turn' }
    } catch (error) {
      if (signal.aborted) return { stopReason: 'cancelled' }
      throw error instanceof ConfigError && !this.hasModel() ? new RequestError(ERROR.needsSetup, error.message) : error
    } finally {
      if (this.prompting === prompting) this.prompting = undefined
      if (this.chat.status.held) {
        this.showWarnings()
        this.stateMenus()
      }
    }
  }

  cancel(): void {
    this.prompting?.abort()
  }

  options(): SessionConfigOption[] {
    const configOptions = configOptionsOf(this.context)
    this.stated.set('config_option_update', JSON.stringify({ sessionUpdate: 'config_option_update', configOptions }))
    return configOptions
  }

  async setOption(id: string, value: string): Promise<SetSessionConfigOptionResponse> {
    if (!isOption(id)) throw new Refusal('invalid', `There is no option "${id}". There are preset, model and effort.`)
    if (value.trim() === '') throw new Refusal('invalid', `The option "${id}" needs a value.`)
    await this.chat.runCommand(id, value)
    const configOptions = this.options()
    this.stateMenus()
    return { configOptions }
  }

  detach(): void {
    this.stopWatching()
  }

  private follow(chat: Chat, replays: boolean): void {
    this.detach()
    this.chat = chat
    const after = replays ? 0 : chat.agent.session.recentEvents.at(-1)?.seq
    this.stopWatching = chat.watch((event) => this.onEvent(event), after)
    if (chat.state === 'idle') this.updates.endCalls()
  }

  private onEvent(event: ChatEvent): void {
    this.updates.apply(event)
    if (event.type !== 'status') return
    if (this.prompting) this.stateUsage(event)
    const question = this.chat.questions.waiting?.question
    if (event.questionId === this.askedId) return
    this.askedId = event.questionId
    if (event.questionId && question) void this.ask(event.questionId, question)
  }

  private async ask(questionId: string, question: Question): Promise<void> {
    const { chat } = this
    const { editor, cwd } = this.parts
    const call = question.call ?? { id: questionId, name: 'question', args: {} }
    // A subagent's call has not been reported, and its result will not be.
    const reported = this.updates.running.get(call.id)
    const toolCall = reported ?? describeCall(call, chat.agent, cwd)
    if (!reported) this.send({ sessionUpdate: 'tool_call', ...toolCall, status: 'pending' })

    const offers = offersFor(question)
    const request: RequestPermissionRequest = {
      sessionId: this.id,
      toolCall: { ...toolCall, status: 'pending', content: questionContent(question, cwd) },
      options: offers.map(({ optionId, kind, name }) => ({ optionId, kind, name })),
    }
    // Only an option that was on offer is a yes: an error or any other reply is a no.
    const reply = await editor.client.request('session/request_permission', request).catch(() => undefined)
    const chosen = reply?.outcome?.outcome === 'selected' ? reply.outcome.optionId : undefined
    const answer: Answer = offers.find(({ optionId }) => optionId === chosen)?.answer ?? { choice: 'no' }

    const isOpen = chat.status.questionId === questionId
    const isAllowed = isOpen && answer.choice !== 'no'
    const { toolCallId } = toolCall
    if (!reported)
      this.send({ sessionUpdate: 'tool_call_update', toolCallId, status: isAllowed ? 'completed' : 'failed' })
    else if (isAllowed) this.send({ sessionUpdate: 'tool_call_update', toolCallId, status: 'in_progress' })
    if (isOpen) chat.questions.answer(questionId, answer)
  }

  private showOutput({ text, moveTo }: Output): void {
    this.updates.say(`${fenced(text)}\n`)
    if (moveTo === undefined) return
    const left = this.chat
    this.follow(this.parts.runtime.chats.find(moveTo), false)
    void left.close()
  }

  /** The preset's warnings come before there is a thread to show them in, and nobody watches files here. */
  private showWarnings(): void {
    const { runtime } = this.parts
    const changed = runtime.changedFiles().map((file) => `${file} changed. /reload applies it.`)
    const warnings = [...runtime.agents.harnesses.about(this.chat.agent).warnings, ...changed]
    for (const text of warnings) if (!this.shownWarnings.has(text)) this.updates.warn(text)
    this.shownWarnings.clear()
    for (const text of warnings) this.shownWarnings.add(text)
  }

  private stopReasonOf({ outcome, error = 'The turn failed.' }: TurnResult): StopReason {
    if (outcome === 'done') return 'end_turn'
    if (outcome === 'cancelled') return 'cancelled'
    const reason = stopReasonFor(error)
    if (!reason) throw new RequestError(ERROR.failed, error)
    // A stop reason carries no text, and the user needs the cause.
    this.updates.warn(error)
    return reason
  }

  private hasModel(): boolean {
    try {
      this.chat.agent.checkModel()
      return true
    } catch {
      return false
    }
  }

  private stateMenus(): void {
    this.state({ sessionUpdate: 'available_commands_update', availableCommands: availableCommandsOf(this.context) })
    this.state({ sessionUpdate: 'config_option_update', configOptions: configOptionsOf(this.context) })
  }

  private stateUsage({ context, cost }: Status): void {
    if (!context) return
    const price = cost === undefined ? undefined : { amount: cost, currency: 'USD' }
    this.state({ sessionUpdate: 'usage_update', used: Math.round(context.tokens), size: context.window, cost: price })
  }

  /** Sends an update only if it differs from the last of its kind. */
  private state(update: SessionUpdate): void {
    const json = JSON.stringify(update)
    if (this.stated.get(update.sessionUpdate) !== json) this.send(update)
    this.stated.set(update.sessionUpdate, json)
  }

  private send(update: SessionUpdate): void {
    // An editor that has gone is noticed when the connection closes.
    this.parts.editor.client.notify('session/update', { sessionId: this.id, update }).catch(() => {})
  }
}
