import { stripControls } from '@tackle/text'
import { decodeByLine, wholeLength } from './encoding.ts'

const NEWLINE = 0x0a
const RETURN = 0x0d
/** A longer line is passed on in pieces, so that output without line ends takes no more memory than other output. */
const MAX_PENDING_BYTES = 64 * 1024
// biome-ignore lint/suspicious/noControlCharactersInRegex: "go to column 1" is the other way to redraw a line
const REDRAW = /\r|\x1b\[[01]?G/

/** Turns a command's bytes into plain text: each line in its own encoding, as a terminal would leave it. */
export class LineDecoder {
  private readonly fallbacks: readonly string[]
  private pending: Buffer = Buffer.alloc(0)

  constructor(fallbacks: readonly string[]) {
    this.fallbacks = fallbacks
  }

  /** Gives the lines that `chunk` completes. */
  push(chunk: Buffer): string {
    const bytes = this.pending.length > 0 ? Buffer.concat([this.pending, chunk]) : chunk
    const end = bytes.lastIndexOf(NEWLINE) + 1
    const lines = this.toText(bytes.subarray(0, end))
    this.pending = bytes.subarray(end)
    if (this.pending.length > MAX_PENDING_BYTES) this.pending = withoutOverwritten(this.pending)
    return this.pending.length > MAX_PENDING_BYTES ? lines + this.take() : lines
  }

  /** The unfinished line so far. */
  peek(): string {
    return this.toText(this.pending.subarray(0, wholeLength(this.pending, this.fallbacks)))
  }

  /** Hands over the unfinished line, less a character that has only partly arrived. */
  take(): string {
    const whole = this.pending.subarray(0, wholeLength(this.pending, this.fallbacks))
    this.pending = this.pending.subarray(whole.length)
    return this.toText(whole)
  }

  /** Hands over all that is left. */
  end(): string {
    const text = this.toText(this.pending)
    this.pending = Buffer.alloc(0)
    return text
  }

  private toText(bytes: Buffer): string {
    const text = decodeByLine(bytes, this.fallbacks).replaceAll('\r\n', '\n')
    return REDRAW.test(text) ? text.split('\n').map(asLeftOnScreen).join('\n') : stripControls(text)
  }
}

/** Of a line that was drawn again and again after a carriage return, the last drawing. */
function asLeftOnScreen(line: string): string {
  for (const drawing of line.split(REDRAW).reverse()) {
    const text = stripControls(drawing)
    if (text !== '') return text
  }
  return ''
}

/** Keeps the last two drawings, since the last may turn out to be empty. */
function withoutOverwritten(bytes: Buffer): Buffer {
  const last = bytes.lastIndexOf(RETURN)
  return last > 0 ? bytes.subarray(bytes.lastIndexOf(RETURN, last - 1) + 1) : bytes
}
