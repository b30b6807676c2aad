import { messageOf } from '@tackle/plumbing'
import { type Entered, Input } from './input.ts'
import { InputHistory } from './input-history.ts'
import type { Key } from './keyboard.ts'
import type { Completion } from './menu.ts'
import { type ChatWindow, findOwnCommand, ownCommands } from './own-commands.ts'
import { isDroppedImage, pathCompletions, readAttachment } from './paths.ts'
import { ShellCard } from './shell-card.ts'
import { completions, rejectMisspelling } from './slash.ts'
import { runUserShell, type ShellRequest, shellRequestIn } from './user-shell.ts'

/** The message being written, and where it goes once it is entered: to the chat, the queue, a shell or a command. */
export class Composer {
  readonly input: Input
  private readonly window: ChatWindow
  private shell: { card: ShellCard; stopping: AbortController; ended: Promise<void> } | undefined

  constructor(window: ChatWindow) {
    this.window = window
    this.input = new Input({
      history: new InputHistory(window.runtime.agents.home, (text) => window.transcript.warn(text)),
      queue: () => window.chat.status.queue,
      complete: (text, cursor) => this.complete(text, cursor),
      onChange: () => window.screen.refresh(),
    })
  }

  get isEmpty(): boolean {
    return this.input.editor.text === '' && this.window.attachments.length === 0
  }

  /** There while the user's shell command runs. */
  get shellCard(): ShellCard | undefined {
    return this.shell?.card
  }

  press(key: Key): void {
    const { attachments, chat, screen } = this.window
    const { text } = this.input.editor
    if (key.name === 'backspace' && text === '') attachments.pop()
    if (key.name === 'paste' && !/^(!|\/\w+ )/.test(text) && isDroppedImage(key.text)) {
      attachments.push(readAttachment(key.text.trim(), chat.agent.session.header.cwd))
    }
    const entered = this.input.press(key, screen.width)
    if (entered) this.dispatch(entered)
  }

  /** Whatever is being typed stays, after it. */
  fill(text: string): void {
    if (text) this.input.set([text, this.input.editor.text].filter(Boolean).join('\n'))
  }

  discard(): void {
    this.input.discard()
    this.window.attachments.length = 0
  }

  /** Hands a message or a slash command to the chat. What is refused returns to the input. */
  send(text: string): void {
    const { attachments, chat, runtime } = this.window
    const [, name, argument = ''] = /^\/(\S+)(.*)$/s.exec(text) ?? []
    const command = runtime.commandsOf(chat.agent).find((candidate) => candidate.name === name)
    const files = !command || command.startsTurn?.(argument) ? attachments.splice(0) : []
    chat.enter(text, undefined, files).catch((error) => {
      attachments.unshift(...files)
      this.refuse(text, error)
    })
  }

  /** Resolves once the user's shell command has ended, if one runs. */
  async stopShell(): Promise<void> {
    this.shell?.stopping.abort()
    await this.shell?.ended
  }

  private dispatch({ text, queuedId }: Entered): void {
    const { window } = this
    const { attachments, chat, runtime, transcript } = window
    const refuse = (error: unknown) => this.refuse(text, error)
    if (queuedId) {
      void (text ? chat.editQueued(queuedId, text) : chat.removeQueued(queuedId)).catch(refuse)
      return
    }
    if (!text && attachments.length === 0) {
      if (chat.state === 'idle' && chat.status.queue.length > 0) chat.sendQueued().catch(refuse)
      return
    }
    const request = shellRequestIn(text)
    const command = findOwnCommand(text, window)
    if (request) this.runShell(text, request)
    else if (command) {
      transcript.echo(text)
      void this.reporting(command)
    } else {
      rejectMisspelling(text, [...runtime.commandsOf(chat.agent), ...ownCommands(window)])
      this.send(text)
    }
  }

  private runShell(text: string, request: ShellRequest): void {
    const { chat, transcript } = this.window
    if (this.shell) {
      this.refuse(text, 'Your last command is still running. Wait for its end, or stop it with Esc.')
      return
    }
    const stopping = new AbortController()
    const card = new ShellCard(transcript, text)
    const onOutput = (output: string) => card.addOutput(output)
    const ended = runUserShell(chat.agent, request, { signal: stopping.signal, onOutput })
      .catch((error) => ({ output: messageOf(error), problem: 'failed' }))
      .then((outcome) => {
        this.shell = undefined
        card.finish(outcome)
      })
    this.shell = { card, stopping, ended }
  }

  private async reporting(work: () => void | Promise<void>): Promise<void> {
    try {
      await work()
    } catch (error) {
      this.window.transcript.fail(messageOf(error))
    }
  }

  private refuse(text: string, error: unknown): void {
    this.window.transcript.fail(messageOf(error))
    this.fill(text)
  }

  private complete(text: string, cursor: number): Completion[] | Promise<Completion[]> {
    const { window } = this
    const { chat, runtime } = window
    if (text.startsWith('!')) return []
    const paths = pathCompletions(chat, text, cursor)
    return paths ?? completions({ agent: chat.agent, runtime }, text, ownCommands(window))
  }
}
