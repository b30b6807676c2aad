import { type Answer, textOf } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import {
  type Chat,
  type ChatEvent,
  type CommandContext,
  type Output,
  type Runtime,
  type Status,
  shortPath,
} from '@tackle/runtime'
import { EXIT, interruptible } from '../exit.ts'
import { oneLine } from '../output.ts'
import { Approval } from './approval.ts'
import { Input } from './input.ts'
import { InputHistory } from './input-history.ts'
import { type Key, listenToKeys } from './keyboard.ts'
import { type Frame, Screen } from './screen.ts'
import { completions, EXIT_COMMAND, KEYS, rejectMisspelling } from './slash.ts'
import { banner, statusLine } from './status.ts'
import { inert, style } from './style.ts'
import { Transcript } from './transcript.ts'

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const SPINNER_MS = 100
const SHOWN_WAITING = 3

interface ChatSettings {
  /** Applies each save of a preset, policy or plugin at once. */
  watch?: boolean | undefined
  /** Shows at least this many lines of each result. */
  resultLines?: number | undefined
}

/** The chat on screen. It routes each key, and puts each frame together. */
export class App {
  private readonly runtime: Runtime
  private readonly appliesSaves: boolean
  private readonly screen = new Screen(() => this.compose())
  private readonly transcript: Transcript
  private readonly input: Input
  private readonly ending = new AbortController()
  private chat: Chat
  private stopWatching = () => {}
  private approval: { id: string; prompt: Approval } | undefined
  private busySince: number | undefined
  private isReloadDue = false
  private typedAt = Number.NEGATIVE_INFINITY
  /** The last key was Ctrl-C, and it had nothing to cancel. */
  private isLeaving = false

  constructor(runtime: Runtime, chat: Chat, { watch = false, resultLines = 0 }: ChatSettings) {
    this.runtime = runtime
    this.chat = chat
    this.appliesSaves = watch
    this.transcript = new Transcript(this.screen, resultLines)
    const history = new InputHistory(runtime.agents.home, (text) => this.transcript.warn(text))
    this.input = new Input(history, (text) => completions(this.context, text))
  }

  private get context(): CommandContext {
    return { agent: this.chat.agent, runtime: this.runtime }
  }

  /** Runs until the user leaves, the process is told to end, or `onlyMessage` is answered. Gives the exit code. */
  run(onlyMessage?: string): Promise<number> {
    const { screen, transcript, ending } = this
    return interruptible(async (signal) => {
      const leave = () => ending.abort()
      signal.addEventListener('abort', leave)
      process.stdin.on('end', leave).on('error', leave)
      this.show(this.chat)
      screen.open()
      const stopKeys = listenToKeys((key) => this.onKey(key))
      const stopSaves = this.runtime.watchFiles((files) => this.onSave(files))
      const animation = setInterval(() => this.busySince && screen.refresh(), SPINNER_MS)
      if (onlyMessage) void this.chat.perform(onlyMessage).finally(leave)
      await new Promise((resolve) => ending.signal.addEventListener('abort', resolve))

      stopKeys()
      stopSaves()
      clearInterval(animation)
      const { header, turn } = this.chat.agent.session
      const closed = this.runtime.close()
      if (turn > 0 && !onlyMessage) transcript.print([style.dim(`To go on: tackle --resume ${header.id}`)])
      // Before the wait, so that Ctrl-C is a signal again if a plugin is slow to stop.
      screen.close()
      await closed
      return EXIT.done
    })
  }

  private show(chat: Chat): void {
    this.stopWatching()
    this.chat = chat
    this.transcript.print(banner(chat.agent, this.transcript.width))
    // A long session is drawn from its last compaction.
    const [first] = chat.agent.session.recentEvents
    this.stopWatching = chat.watch((event) => this.onEvent(event), (first?.seq ?? 1) - 1)
    if (chat.state === 'idle') this.transcript.endTurn()
  }

  private onEvent(event: ChatEvent): void {
    if (event.type === 'status') this.onStatus(event)
    else if (event.type === 'output' && event.moveTo) this.moveTo(event.moveTo)
    else this.transcript.draw(event)
    if (event.type === 'output') this.followUp(event)
    this.screen.refresh()
  }

  private onStatus({ state, questionId, queued }: Status): void {
    this.busySince = state === 'idle' ? undefined : (this.busySince ?? Date.now())
    if (questionId !== this.approval?.id) this.showQuestion(questionId)
    if (state !== 'idle' || this.ending.signal.aborted) return
    // A turn that failed has left these behind.
    if (queued.length > 0) this.takeBackQueue()
    if (this.isReloadDue) this.reload()
  }

  private showQuestion(id: string | undefined): void {
    const { chat, transcript } = this
    this.approval = undefined
    if (id === undefined || !chat.question) return
    transcript.question(chat.question)
    const settle = (answer: Answer) => {
      this.approval = undefined
      transcript.answered(answer)
      chat.answer(id, answer)
    }
    this.approval = { id, prompt: new Approval(chat.question, this.typedAt, settle) }
  }

  private moveTo(id: string): void {
    const left = this.chat
    this.show(this.runtime.chats.find(id))
    void left.close()
  }

  private followUp({ command, offersChoices }: Output): void {
    if (offersChoices) this.fill(`/${command} `)
    if (command === 'help') this.transcript.block(KEYS)
    if (command === EXIT_COMMAND.name) this.ending.abort()
  }

  private onSave(files: string[]): void {
    const names = files.map(shortPath).join(', ')
    if (!this.appliesSaves) this.transcript.warn(`${names} changed. /reload applies it.`)
    else if (this.busySince === undefined) {
      this.transcript.note(`${names} changed.`)
      this.reload()
    } else {
      this.transcript.note(`${names} changed. It will be applied when the turn ends.`)
      this.isReloadDue = true
    }
  }

  private reload(): void {
    this.isReloadDue = false
    this.enter('/reload')
  }

  private onKey(key: Key): void {
    try {
      if (!this.approval?.prompt.press(key)) this.route(key)
    } catch (error) {
      this.transcript.fail(messageOf(error))
    }
    this.screen.refresh()
  }

  private route(key: Key): void {
    const { input, screen } = this
    const isBusy = this.busySince !== undefined
    const isEmpty = input.editor.text === ''
    const wasLeaving = this.isLeaving
    this.isLeaving = false
    if (key.name === 'escape') {
      if (!input.closeMenu() && isBusy) this.cancel()
    } else if (key.name === 'ctrl+c') {
      if (isBusy) this.cancel()
      else if (!isEmpty) input.discard()
      else if (wasLeaving) this.ending.abort()
      else this.isLeaving = true
    } else if (key.name === 'ctrl+d' && isEmpty) this.ending.abort()
    else if (key.name === 'ctrl+l') screen.clear()
    else if (key.name === 'ctrl+z') screen.suspend()
    else {
      this.typedAt = performance.now()
      const text = input.press(key, screen.width)
      if (text === undefined) return
      rejectMisspelling(this.context, text)
      this.enter(text)
    }
  }

  private enter(text: string): void {
    this.chat.enter(text).catch((error) => {
      this.transcript.fail(messageOf(error))
      this.fill(text)
    })
  }

  private cancel(): void {
    void this.chat.stop()
    this.takeBackQueue()
  }

  private takeBackQueue(): void {
    this.fill(this.chat.unqueue().map(textOf).join('\n'))
  }

  /** Whatever is being typed stays, after it. */
  private fill(text: string): void {
    if (text) this.input.set([text, this.input.editor.text].filter(Boolean).join('\n'))
  }

  private compose(): Frame {
    const { busySince, chat } = this
    const { width } = this.screen
    const spinner = style.cyan(SPINNER[Math.floor(Date.now() / SPINNER_MS) % SPINNER.length])
    const footer = this.isLeaving
      ? 'Press Ctrl-C again to leave.'
      : statusLine(chat.agent, chat.status.cost, width - '╰─ '.length)
    const input = this.input.draw(width, footer)
    const seconds = busySince && Math.floor((Date.now() - busySince) / 1000)
    const activity = busySince ? [`${spinner} ${style.dim(`Working · ${seconds}s · Esc cancels`)}`] : []
    const { above, frame } = this.approval?.prompt.draw(width, input) ?? { above: activity, frame: input }
    const queued = chat.status.queued
      .slice(-SHOWN_WAITING)
      .map((text) => style.dim(`queued: ${inert(oneLine(text, width))}`))
    const top = [...this.transcript.live(spinner), '', ...above, ...queued]
    return { rows: [...top, ...frame.rows], cursor: { ...frame.cursor, row: top.length + frame.cursor.row } }
  }
}
