import type { Agent, AgentOptions, Answer, Answerer } from '@tackle/host'
import { defaultHome } from '@tackle/host/internal'
import { messageOf } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { EXIT, interruptible } from '../exit.ts'
import { oneLine } from '../output.ts'
import { Approval } from './approval.ts'
import { Conversation } from './conversation.ts'
import { Input } from './input.ts'
import { InputHistory } from './input-history.ts'
import { type Key, listenToKeys } from './keyboard.ts'
import { type Frame, Screen } from './screen.ts'
import { commandsOf, completions, parseCommand } from './slash.ts'
import { statusLine } from './status.ts'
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
  private readonly screen = new Screen(() => this.compose())
  private readonly transcript: Transcript
  private readonly conversation: Conversation
  private readonly input: Input
  private readonly ending = new AbortController()
  private approval: Approval | undefined
  private typedAt = Number.NEGATIVE_INFINITY
  /** The last key was Ctrl-C, and it had nothing to cancel. */
  private isLeaving = false

  constructor(agent: Agent, options: AgentOptions, { watch = false, resultLines = 0 }: ChatSettings) {
    this.transcript = new Transcript(this.screen, resultLines)
    this.conversation = new Conversation({
      ...{ agent, options, watch, transcript: this.transcript },
      onChange: () => this.screen.refresh(),
      onReturn: (text) => this.fill(text),
    })
    const history = new InputHistory(defaultHome(), (text) => this.transcript.warn(text))
    this.input = new Input(history, (text) => completions(this.conversation.agent, text))
  }

  /** Runs until the user leaves, the process is told to end, or `onlyMessage` is answered. Gives the exit code. */
  run(onlyMessage?: string): Promise<number> {
    const { screen, conversation, transcript, ending } = this
    return interruptible(async (signal) => {
      const leave = () => ending.abort()
      signal.addEventListener('abort', leave)
      process.stdin.on('end', leave).on('error', leave)
      screen.open()
      const stopKeys = listenToKeys((key) => this.onKey(key))
      const animation = setInterval(() => (conversation.busySince || this.approval) && screen.refresh(), SPINNER_MS)
      if (onlyMessage) {
        conversation.say(onlyMessage)
        void conversation.idle().then(leave)
      }
      await new Promise((resolve) => ending.signal.addEventListener('abort', resolve))

      stopKeys()
      clearInterval(animation)
      const closed = conversation.close()
      const { header, turn } = conversation.agent.session
      if (turn > 0 && !onlyMessage) transcript.print([style.dim(`To go on: tackle --resume ${header.id}`)])
      // Before the wait, so that Ctrl-C is a signal again if a plugin is slow to stop.
      screen.close()
      await closed
      return EXIT.done
    })
  }

  readonly ask: Answerer = (question, { signal }) => {
    this.transcript.question(question)
    return new Promise<Answer>((resolve) => {
      const settle = (answer: Answer) => {
        signal.removeEventListener('abort', withdraw)
        this.approval = undefined
        if (!signal.aborted) this.transcript.answered(answer)
        resolve(answer)
      }
      const withdraw = () => settle({ choice: 'no', note: 'The turn was cancelled.' })
      signal.addEventListener('abort', withdraw)
      this.approval = new Approval(question, this.typedAt, settle)
    })
  }

  private onKey(key: Key): void {
    try {
      if (!this.approval?.press(key)) this.route(key)
    } catch (error) {
      this.transcript.fail(messageOf(error))
    }
    this.screen.refresh()
  }

  private route(key: Key): void {
    const { conversation, input, screen } = this
    const isBusy = conversation.busySince !== undefined
    const isEmpty = input.editor.text === ''
    const wasLeaving = this.isLeaving
    this.isLeaving = false
    if (key.name === 'escape') {
      if (!input.closeMenu() && isBusy) conversation.cancel()
    } else if (key.name === 'ctrl+c') {
      if (isBusy) conversation.cancel()
      else if (!isEmpty) input.discard()
      else if (wasLeaving) this.ending.abort()
      else this.isLeaving = true
    } else if (key.name === 'ctrl+d' && isEmpty) this.ending.abort()
    else if (key.name === 'ctrl+l') screen.clear()
    else if (key.name === 'ctrl+z') screen.suspend()
    else {
      this.typedAt = performance.now()
      const text = input.press(key, screen.width)
      if (text !== undefined) this.submit(text)
    }
  }

  private submit(text: string): void {
    const { conversation, transcript } = this
    const { name, argument } = parseCommand(text) ?? {}
    if (name === undefined || argument === undefined) {
      conversation.say(text)
      return
    }
    const commands = commandsOf(conversation.agent)
    const command = commands.find((candidate) => candidate.name === name)
    if (!command) {
      const names = commands.map((known) => `/${known.name}`)
      const advice = `${didYouMean(`/${name}`, names)} To send it as a message, put a space before it.`
      throw new Error(`There is no command /${name} in this preset. ${advice}`)
    }
    const run = () => {
      transcript.echo(text)
      return command.run(argument, { conversation, fill: (text) => this.fill(text), leave: () => this.ending.abort() })
    }
    if (command.isImmediate) run()
    else conversation.schedule({ text, run })
  }

  /** Whatever is being typed stays, after it. */
  private fill(text: string): void {
    this.input.set([text, this.input.editor.text].filter(Boolean).join('\n'))
  }

  private compose(): Frame {
    const { agent, busySince, waiting } = this.conversation
    const { width } = this.screen
    const spinner = style.cyan(SPINNER[Math.floor(Date.now() / SPINNER_MS) % SPINNER.length])
    const footer = this.isLeaving ? 'Press Ctrl-C again to leave.' : statusLine(agent, width - '╰─ '.length)
    const input = this.input.draw(width, footer)
    const seconds = busySince && Math.floor((Date.now() - busySince) / 1000)
    const activity = busySince ? [`${spinner} ${style.dim(`Working · ${seconds}s · Esc cancels`)}`] : []
    const { above, frame } = this.approval?.draw(width, input) ?? { above: activity, frame: input }
    const queued = waiting.slice(-SHOWN_WAITING).map((text) => style.dim(`queued: ${inert(oneLine(text, width))}`))
    const top = [...this.transcript.live(spinner), '', ...above, ...queued]
    return { rows: [...top, ...frame.rows], cursor: { ...frame.cursor, row: top.length + frame.cursor.row } }
  }
}
