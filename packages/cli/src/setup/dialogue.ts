import { createInterface, type Interface } from 'node:readline'
import { Writable } from 'node:stream'
import { ConfigError } from '@tackle/host'
import { stripControls } from '@tackle/text'

/** Questions to a person at a terminal, or to a pipe with one answer on each line. */
export class Dialogue {
  readonly isTerminal = process.stdin.isTTY === true
  private readonly signal: AbortSignal
  private input: { editor: Interface; lines: AsyncIterator<string> } | undefined
  /** Off between questions too, so that a key pasted early is not shown. */
  private echoes = false

  constructor(signal: AbortSignal) {
    this.signal = signal
  }

  /** An empty answer stands for `fallback`. */
  async ask(question: string, fallback = ''): Promise<string> {
    return (await this.read(fallback ? `${question} [${fallback}]` : question, true)) || fallback
  }

  askSecret(question: string): Promise<string> {
    return this.read(question, false)
  }

  /** Asks until `parse` accepts the answer. A pipe cannot correct itself, so there the first fault is thrown. */
  async askUntilValid<T>(question: string, fallback: string | undefined, parse: (answer: string) => T): Promise<T> {
    for (;;) {
      const answer = await this.ask(question, fallback)
      try {
        return parse(answer)
      } catch (error) {
        if (!this.isTerminal || !(error instanceof ConfigError)) throw error
        process.stdout.write(`${stripControls(error.message)}\n`)
      }
    }
  }

  close(): void {
    this.input?.editor.close()
  }

  private async read(question: string, isShown: boolean): Promise<string> {
    this.input ??= this.open()
    const prompt = `${stripControls(question)}: `
    this.echoes = isShown && this.isTerminal
    if (this.echoes) {
      this.input.editor.setPrompt(prompt)
      this.input.editor.prompt()
    } else process.stdout.write(prompt)
    const { done, value } = await this.input.lines.next()
    if (done || !this.echoes) process.stdout.write('\n')
    this.echoes = false
    this.signal.throwIfAborted()
    if (done) throw new ConfigError(`the input ended at the question "${question}". Nothing was saved.`)
    return value.trim()
  }

  private open(): NonNullable<Dialogue['input']> {
    const output = new Writable({
      write: (chunk, _encoding, done) => {
        if (this.echoes) process.stdout.write(chunk)
        done()
      },
    })
    const { isTerminal: terminal, signal } = this
    const editor = createInterface({ input: process.stdin, output, terminal, historySize: 0, signal })
    // While a line is edited, Ctrl-C is a key and raises no signal.
    editor.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'))
    return { editor, lines: editor[Symbol.asyncIterator]() }
  }
}
