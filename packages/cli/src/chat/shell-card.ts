import { inCard, liveRows, outputLines, withOutput } from './call.ts'
import { wrap } from './layout.ts'
import { counted, style } from './style.ts'
import type { Transcript } from './transcript.ts'
import type { ShellOutcome } from './user-shell.ts'

/** The user asked for this output, so far more of it shows than of a tool's. */
const SHOWN_LINES = 100

/** A `!command` on screen: its output while it runs, and then its end. */
export class ShellCard {
  private readonly transcript: Transcript
  private readonly text: string
  private output = ''

  constructor(transcript: Transcript, text: string) {
    this.transcript = transcript
    this.text = text
    transcript.echo(text, this)
  }

  addOutput(text: string): void {
    this.output = withOutput(this.output, text)
  }

  running(spinner: string): string[] {
    return [...liveRows(this.output), `${spinner} ${style.dim('Your command · Esc stops it')}`]
  }

  finish({ output, problem }: ShellOutcome): void {
    const { transcript } = this
    const lines = output.trim() ? outputLines(output) : [style.dim('(no output)')]
    const draw = (shown: string[], width: number) => [
      ...shown.flatMap((line) => wrap(line, width, { first: inCard(''), exact: true })),
      ...(problem ? [`${style.red('✗')} ${problem}`] : []),
    ]
    const hidden = lines.length - SHOWN_LINES
    const more = hidden > 0 ? [style.dim(`… ${counted(hidden, 'more line')} · Ctrl-O`)] : []
    // A turn may have printed since, and then it must be said whose output this is.
    if (transcript.group !== this) transcript.echo(this.text, this)
    transcript.print(draw([...more, ...lines.slice(-SHOWN_LINES)], transcript.width), this)
    if (hidden > 0) transcript.keepCut((width) => draw(lines, width))
  }
}
