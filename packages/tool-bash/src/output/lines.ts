import { isUtf8 } from 'node:buffer'
import { decode, stripControls } from '@tackle/text'

const NEWLINE = 0x0a
const RETURN = 0x0d
/** A longer line is passed on in pieces, so that output without line ends takes no more memory than other output. */
const MAX_PENDING_BYTES = 64 * 1024
const MAX_CHARACTER_BYTES = 4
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
    const isLegacy = (length: number) => tryDecode(pending.subarray(0, length), this.fallbacks[0]) !== undefined
    return lengths.find((length) => isUtf8(pending.subarray(0, length))) ?? lengths.find(isLegacy) ?? pending.length
  }

  private toText(bytes: Buffer): string {
    const text = (isUtf8(bytes) ? bytes.toString() : this.decodeMixed(bytes)).replaceAll('\r\n', '\n')
    return REDRAW.test(text) ? text.split('\n').map(asLeftOnScreen).join('\n') : stripControls(text)
  }

  /** Neighbouring lines that are not UTF-8 are decoded together, which is many times faster. */
  private decodeMixed(bytes: Buffer): string {
    let text = ''
    let done = 0
    let at = 0
    for (const line of linesOf(bytes)) {
      if (isUtf8(line)) {
        text += this.decodeLegacy(bytes.subarray(done, at)) + line.toString()
        done = at + line.length
      }
      at += line.length
    }
    return text + this.decodeLegacy(bytes.subarray(done))
  }

  private decodeLegacy(bytes: Buffer): string {
    if (bytes.length === 0) return ''
    const { fallbacks } = this
    // Binary data has no encoding, and the search for one is slow. Names that end in NUL still have one.
    const nul = bytes.indexOf(0)
    const isBinary = nul >= 0 && tryDecode(bytes.subarray(0, nul), fallbacks[0]) === undefined
    const text = isBinary ? undefined : tryDecode(bytes, fallbacks[0])
    if (text !== undefined) return text
    if (nul >= 0) return bytes.toString('latin1')
    return Array.from(linesOf(bytes), (line) => tryDecode(line, fallbacks[0]) ?? decode(line, { fallbacks }).text).join(
      '',
    )
  }
}

function* linesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length
    yield bytes.subarray(start, end)
    start = end
  }
}

function tryDecode(bytes: Buffer, encoding: string | undefined): string | undefined {
  const text = encoding && decode(bytes, { encoding }).text
  return text?.includes('\ufffd') ? undefined : text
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
