import { byteLocator, decodeAs, decodeStrictly, STRAY } from './characters.ts'
import { loadEncoder } from './encode.ts'
import { BOMS, bomLengthOf, isUtf16 } from './encodings.ts'
import { type LineEnd, lineEndLocator, rawLocator, withLf } from './line-ends.ts'
import { narrow, type Replacement, splitsPair } from './narrow.ts'

/** A replacement in the text with its own line ends, and the new text encoded. */
interface Splice extends Replacement {
  bytes: Buffer
}

/** A file's bytes seen as text. An edit is spliced into the bytes, so that none outside it can change. */
export class TextDocument {
  readonly bytes: Buffer
  readonly encoding: string
  /** Without the BOM, with LF for every line end and U+FFFD for each stray byte. */
  readonly text: string
  readonly hasStrayBytes: boolean
  private readonly bomLength: number
  private readonly raw: string

  constructor(bytes: Buffer, encoding: string) {
    this.bytes = bytes
    this.encoding = encoding
    this.bomLength = bomLengthOf(bytes, encoding)
    const body = bytes.subarray(this.bomLength)
    const whole = decodeStrictly(body, encoding)
    this.hasStrayBytes = whole === undefined
    this.raw = whole ?? decodeAs(body, encoding)
    this.text = withLf(this.raw)
  }

  /** A new file with exactly this text, unless a line end is given. UTF-16 gets a BOM, without which it is unreadable. */
  static async create(text: string, encoding: string, lineEnd?: LineEnd): Promise<TextDocument> {
    const encode = await loadEncoder(encoding)
    const bytes = encode(lineEnd ? withLf(text).replaceAll('\n', lineEnd) : text)
    const bom = isUtf16(encoding) && bomLengthOf(bytes, encoding) === 0 && BOMS.get(encoding)
    return new TextDocument(bom ? Buffer.concat([bom, bytes]) : bytes, encoding)
  }

  /** The ending of the first line. */
  get lineEnd(): LineEnd | undefined {
    return lineEndLocator(this.raw)(0)
  }

  /** The same kind of file with another text. */
  rewrite(text: string, lineEnd?: LineEnd): Promise<TextDocument> {
    if (this.bytes.length === 0) return TextDocument.create(text, this.encoding, lineEnd)
    const body = this.bomLength > 0 ? text.replace(/^\ufeff/, '') : text
    return this.replace([{ start: 0, end: this.text.length, text: body }], lineEnd)
  }

  /** Offsets are in `text`. New lines end as the line that they join does; `lineEnd` is for a text with no line end. */
  async replace(replacements: readonly Replacement[], lineEnd?: LineEnd): Promise<TextDocument> {
    const style = this.lineEnd ?? lineEnd
    const ordered = inOrder(replacements, this.text).map((replacement) =>
      style && replacement.text.includes('\r')
        ? { ...replacement, text: replacement.text.replaceAll('\r\n', '\n') }
        : replacement,
    )
    const encode = await loadEncoder(this.encoding)
    const [toRaw, lineEndAt] = [rawLocator(this.raw), lineEndLocator(this.raw)]
    const encoded = new Map<string, Buffer>()
    const splices = (await narrow(this.text, ordered)).map(({ start, end, text }): Splice => {
      if (this.hasStrayBytes && text.includes(STRAY)) {
        throw new Error(`"${STRAY}" stands for a byte that is not ${this.encoding}, and can only stay where it is`)
      }
      const from = toRaw(start)
      const inserted = text.replaceAll('\n', lineEndAt(from) ?? style ?? '\n')
      const bytes = encoded.get(inserted) ?? encode(inserted)
      encoded.set(inserted, bytes)
      return { start: from, end: toRaw(end), text: inserted, bytes }
    })
    const result = new TextDocument(this.splice(splices), this.encoding)
    if (!isOutcome(result.raw, this.raw, splices)) {
      throw new Error(`the new text would join the stray bytes or the BOM beside it, and read as something else`)
    }
    return result
  }

  private splice(splices: readonly Splice[]): Buffer {
    const toByte = byteLocator(this.bytes.subarray(this.bomLength), this.encoding)
    const output = Buffer.alloc(splices.reduce((room, { bytes }) => room + bytes.length, this.bytes.length))
    let length = 0
    let done = 0
    for (const { start, end, bytes } of splices) {
      length += this.bytes.copy(output, length, done, this.bomLength + toByte(start))
      length += bytes.copy(output, length)
      done = this.bomLength + toByte(end)
    }
    return output.subarray(0, length + this.bytes.copy(output, length, done))
  }
}

/** Compares piece by piece, since the whole would be one more copy of a text that may be large. */
function isOutcome(after: string, before: string, replacements: readonly Replacement[]): boolean {
  let at = 0
  let done = 0
  for (const { start, end, text } of replacements) {
    const piece = before.slice(done, start) + text
    if (after.slice(at, at + piece.length) !== piece) return false
    at += piece.length
    done = end
  }
  return after.slice(at) === before.slice(done)
}

function inOrder(replacements: readonly Replacement[], text: string): Replacement[] {
  const ordered = replacements.toSorted((a, b) => a.start - b.start || a.end - b.end)
  let reached = 0
  for (const { start, end } of ordered) {
    const isInPlace = [start, end].every((at) => Number.isInteger(at) && at <= text.length && !splitsPair(text, at))
    if (!isInPlace || start < reached || end < start) {
      throw new Error(`the range ${start}-${end} overlaps another, is outside the text or splits a character`)
    }
    reached = end
  }
  return ordered
}
