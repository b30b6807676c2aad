import { isUtf8 } from 'node:buffer'
import { decode, stripControls } from '@tackle/text'

const NEWLINE = 0x0a
const RETURN = 0x0d
/** A longer line is passed on in pieces, so that output without line ends takes no more memory than other output. */
const MAX_PENDING_BYTES = 64 * 1024
const MAX_CHARACTER_BYTES = 4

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
    return this.toText(this.pending.subarray(0, this.wholeLength()))
  }

  /** Hands over the unfinished line, less a character that has only partly arrived. */
  take(): string {
    const text = this.peek()
    this.pending = this.pending.subarray(this.wholeLength())
    return text
  }

  /** Hands over all that is left. */
  end(): string {
    const text = this.toText(this.pending)
    this.pending = Buffer.alloc(0)
    return text
  }

  private wholeLength(): number {
    const { pending } = this
    const lengths = Array.from({ length: MAX_CHARACTER_BYTES }, (_, cut) => Math.max(0, pending.length - cut))
    const isLegacy = (length: number) => decodes(pending.subarray(0, length), this.fallbacks[0])
    return lengths.find((length) => isUtf8(pending.subarray(0, length))) ?? lengths.find(isLegacy) ?? pending.length
  }

  private toText(bytes: Buffer): string {
    const text = isUtf8(bytes) ? bytes.toString() : this.decodeEachLine(bytes)
    if (!/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/u.test(text)) return text
    return text.split('\n').map(asLeftOnScreen).join('\n')
  }

  private decodeEachLine(bytes: Buffer): string {
    let text = ''
    for (let start = 0; start < bytes.length; ) {
      const line = bytes.subarray(start, bytes.indexOf(NEWLINE, start) + 1 || bytes.length)
      text += isUtf8(line) ? line.toString() : this.decodeLegacy(line)
      start += line.length
    }
    return text
  }

  private decodeLegacy(line: Buffer): string {
    const encoding = this.fallbacks.find((name) => decodes(line, name))
    return decode(line, { encoding, fallbacks: this.fallbacks }).text
  }
}

function decodes(bytes: Buffer, encoding: string | undefined): boolean {
  return encoding !== undefined && !decode(bytes, { encoding }).text.includes('\ufffd')
}

/** Of a line that was drawn again and again after a carriage return, the last drawing. */
function asLeftOnScreen(line: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: "go to column 1" is the other way to redraw a line
  for (const drawing of line.split(/\r|\x1b\[[01]?G/).reverse()) {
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
