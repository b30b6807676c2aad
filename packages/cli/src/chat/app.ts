import { messageOf, ownCommand } from '@tackle/plumbing'
import {
  type Attachment,
  type Chat,
  type ChatEvent,
  type Output,
  type Runtime,
  type Status,
  shortPath,
} from '@tackle/runtime'
import { EXIT, interruptible } from '../exit.ts'
import { Composer } from './composer.ts'
import { editExternally } from './external-editor.ts'
import { activityText, inputHint, waitingRows } from './hints.ts'
import { type Key, listenToKeys } from './keyboard.ts'
import { type ChatWindow, ownCommands } from './own-commands.ts'
import { Questions } from './questions.ts'
import { type Frame, Screen } from './screen.ts'
import { EXIT_COMMAND, KEYS, listOf } from './slash.ts'
import { banner, statusLine } from './status.ts'
import { style } from './style.ts'
import { Transcript } from './transcript.ts'

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const SPINNER_MS = 100

interface ChatSettings {
  /** Applies each save of a preset, policy or plugin at once. */
  watch?: boolean | undefined
  /** Shows at least this many lines of each result. */
  resultLines?: number | undefined
  /** Sent as soon as the chat opens. */
  firstMessage?: string | undefined
}

/** The chat on screen. It routes each key, and puts each frame together. */
export class App implements ChatWindow {
  readonly runtime: Runtime
  readonly screen = new Screen(() => this.compose())
  readonly transcript: Transcript
  readonly attachments: Attachment[] = []
  chat: Chat
  private readonly settings: ChatSettings
  private readonly composer: Composer
  private readonly questions: Questions
  private readonly ending = new AbortController()
  private stopWatching = () => {}
  private stopKeys = () => {}
  private busySince: number | undefined
  private retryAt = 0
  private lastCommand = ''
  private lastKey = ''
  private isReloadDue = false
  /** The last key was Ctrl-C, and it had nothing to cancel. */
  private isLeaving = false

  constructor(runtime: Runtime, chat: Chat, settings: ChatSettings) {
    this.runtime = runtime
    this.chat = chat
    this.settings = settings
    this.transcript = new Transcript(this.screen, settings.resultLines ?? 0)
    this.questions = new Questions(this.screen, this.transcript)
    this.composer = new Composer(this)
  }

  /** Runs until the user leaves, the process is told to end, or `onlyMessage` is answered. Gives the exit code. */
  run(onlyMessage?: string): Promise<number> {
    const { screen, transcript, ending, composer, settings } = this
    return interruptible(async (signal) => {
      const leave = () => ending.abort()
      signal.addEventListener('abort', leave)
      process.stdin.on('end', leave).on('error', leave)
      this.show(this.chat)
      this.takeTerminal()
      const stopSaves = this.runtime.watchFiles((files) => this.onSave(files))
      const isMoving = () => this.busySince || this.questions.prompt || composer.shellCard
      const animation = setInterval(() => isMoving() && screen.refresh(), SPINNER_MS)
      if (onlyMessage) void this.chat.perform(onlyMessage).finally(leave)
      if (settings.firstMessage) composer.send(settings.firstMessage)
      await new Promise((resolve) => ending.signal.addEventListener('abort', resolve))

      this.stopKeys()
      stopSaves()
      clearInterval(animation)
      await composer.stopShell()
      const { header, turn } = this.chat.agent.session
      const closed = this.runtime.close()
      if (turn > 0 && !onlyMessage) transcript.print([style.dim(`To go on: ${ownCommand(`--resume ${header.id}`)}`)])
      // Before the wait, so that Ctrl-C is a signal again if a plugin is slow to stop.
      screen.close()
      await closed
      return EXIT.done
    })
  }

  confirm(question: string): Promise<boolean> {
    return this.questions.confirm(question)
  }

  private takeTerminal(): void {
    this.screen.open()
    this.stopKeys = listenToKeys((key) => this.onKey(key))
  }

  private show(chat: Chat): void {
    this.stopWatching()
    this.chat = chat
    this.transcript.beginSession(banner(chat.agent, this.transcript.width))
    // A long session is drawn from its last compaction.
    const [first] = chat.agent.session.recentEvents
    this.stopWatching = chat.watch((event) => this.onEvent(event), (first?.seq ?? 1) - 1)
    if (chat.state === 'idle') this.transcript.endTurn()
  }

  private onEvent(event: ChatEvent): void {
    if (event.type === 'output' && event.moveTo) this.moveTo(event.moveTo)
    else this.transcript.draw(event)
    if (event.type === 'status') this.onStatus(event)
    if (event.type === 'command') this.lastCommand = event.text
    if (event.type === 'output') this.followUp(event)
    if (event.type === 'retry') this.retryAt = Date.now() + event.delayMs
    if (event.type === 'turn_end') this.retryAt = 0
    this.screen.refresh()
  }

  private onStatus({ state, undoable }: Status): void {
    const isIdle = state === 'idle'
    this.transcript.offerUndo(this.chat.agent.session.turn, undoable)
    this.busySince = isIdle ? undefined : (this.busySince ?? Date.now())
    this.questions.follow(this.chat)
    if (isIdle && this.isReloadDue && !this.ending.signal.aborted) this.reload()
  }

  private moveTo(id: string): void {
    const left = this.chat
    this.show(this.runtime.chats.find(id))
    void left.close()
  }

  private followUp({ command, choices, draft }: Output): void {
    if (choices) this.composer.fill(`${this.lastCommand.trimEnd()} `)
    if (draft) this.composer.fill(draft)
    if (command === 'help') for (const list of [listOf(ownCommands(this)), KEYS]) this.transcript.block(list)
    if (command === EXIT_COMMAND.name) this.ending.abort()
  }

  private onSave(files: string[]): void {
    const names = files.map(shortPath).join(', ')
    if (!this.settings.watch) this.transcript.warn(`${names} changed. /reload applies it.`)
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
    this.composer.send('/reload')
  }

  private onKey(key: Key): void {
    try {
      if (!this.questions.press(key)) this.route(key)
    } catch (error) {
      this.transcript.fail(messageOf(error))
    }
    this.lastKey = key.name
    this.screen.refresh()
  }

  private route(key: Key): void {
    const { composer, screen } = this
    const wasLeaving = this.isLeaving
    this.isLeaving = false
    if (key.name === 'escape') {
      if (!composer.input.escape()) this.cancel()
    } else if (key.name === 'ctrl+c') {
      if (this.cancel()) return
      if (!composer.isEmpty || composer.input.mode !== 'typing') composer.discard()
      else if (wasLeaving) this.ending.abort()
      else this.isLeaving = true
    } else if (key.name === 'ctrl+d' && composer.isEmpty) this.ending.abort()
    else if (key.name === 'ctrl+l') screen.clear()
    else if (key.name === 'ctrl+z') screen.suspend()
    else if (key.name === 'ctrl+o') this.transcript.expand()
    else if (key.name === 'ctrl+g' || (key.name === 'ctrl+e' && this.lastKey === 'ctrl+x')) void this.lendToEditor()
    else composer.press(key)
  }

  /** Stops one thing: the terminal's question, the user's command, or the turn. Tells whether there was any. */
  private cancel(): boolean {
    if (this.questions.dismiss()) return true
    if (this.composer.shellCard) void this.composer.stopShell()
    else if (this.busySince !== undefined) void this.chat.stop()
    else return false
    return true
  }

  /** A turn goes on meanwhile, and what it prints is shown afterwards. */
  private async lendToEditor(): Promise<void> {
    const { input } = this.composer
    this.stopKeys()
    this.screen.close()
    try {
      input.set(await editExternally(input.editor.text))
    } catch (error) {
      this.transcript.fail(messageOf(error))
    }
    this.questions.prompt?.hide()
    if (!this.ending.signal.aborted) this.takeTerminal()
  }

  private compose(): Frame {
    const { busySince, composer } = this
    const { agent, status } = this.chat
    const { width } = this.screen
    const spinner = style.cyan(SPINNER[Math.floor(Date.now() / SPINNER_MS) % SPINNER.length])
    const footer = this.isLeaving
      ? 'Press Ctrl-C again to leave.'
      : statusLine(agent, status.cost, width - '╰─ '.length)
    const input = composer.input.draw(width, { header: inputHint(composer.input, status), footer })
    const activity = busySince ? [`${spinner} ${activityText(busySince, this.retryAt)}`] : []
    const { above, frame } = this.questions.prompt?.draw(width, input) ?? { above: activity, frame: input }
    const live = [...this.transcript.live(spinner), ...(composer.shellCard?.running(spinner) ?? [])]
    const top = [...live, '', ...above, ...waitingRows(status.queue, this.attachments, width)]
    return { rows: [...top, ...frame.rows], cursor: { ...frame.cursor, row: top.length + frame.cursor.row } }
  }
}
