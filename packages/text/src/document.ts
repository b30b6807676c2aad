import { setImmediate as breathe } from 'node:timers/promises'
import { decodeAs, decodeStrictly, STRAY } from './characters.ts'
import { splitsPair } from './common-ends.ts'
import { loadEncoder } from './encode.ts'
import { BOMS, bomLengthOf, isUtf16 } from './encodings.ts'
import { type LineEnd, lineEndLocator, rawLocator, withLf } from './line-ends.ts'
import { narrow, type Replacement } from './narrow.ts'
import { requireFit, Splicer } from './splicer.ts'

const REPLACEMENTS_PER_BREATH = 100_000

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
    requireFit(bytes.length + (bom ? bom.length : 0))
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

  /**
   * Offsets are in `text`. New lines end as the line that they join does; `lineEnd` is for a text with no line end.
   * Replacements that are not an array come in order and are never all held, so that there can be millions.
   */
  async replace(replacements: Iterable<Replacement>, lineEnd?: LineEnd, signal?: AbortSignal): Promise<TextDocument> {
    const style = this.lineEnd ?? lineEnd
    const [toRaw, lineEndAt] = [rawLocator(this.raw), lineEndLocator(this.raw)]
    const splicer = new Splicer(this.bytes, this.raw, this.encoding, await loadEncoder(this.encoding))
    // To replace all matches is to make the same change many times.
    let last: { old: string; text: string; parts: Replacement[] } | undefined
    let reached = 0
    let count = 0
    for (const { start, end, text } of inOrder(replacements)) {
      this.requireRange(start, end, reached)
      reached = end
      const old = this.text.slice(start, end)
      if (last?.old !== old || last.text !== text) {
        last = { old, text, parts: await narrow(old, style ? text.replaceAll('\r\n', '\n') : text) }
      }
      for (const part of last.parts) {
        if (this.hasStrayBytes && part.text.includes(STRAY)) {
          throw new Error(`"${STRAY}" stands for a byte that is not ${this.encoding}, and can only stay where it is`)
        }
        const from = toRaw(start + part.start)
        const hasLines = part.text.includes('\n')
        const inserted = hasLines ? part.text.replaceAll('\n', lineEndAt(from) ?? style ?? '\n') : part.text
        splicer.replace(from, toRaw(start + part.end), inserted)
      }
      if (++count % REPLACEMENTS_PER_BREATH === 0) await breathe(undefined, { signal })
    }
    const result = new TextDocument(splicer.finish(), this.encoding)
    if (result.bomLength !== this.bomLength || !splicer.isOutcome(result.raw)) {
      throw new Error(`the new text would join the stray bytes or the BOM beside it, and read as something else`)
    }
    return result
  }

  private requireRange(start: number, end: number, reached: number): void {
    if (start >= reached && end >= start && this.isBoundary(start) && this.isBoundary(end)) return
    throw new Error(`the range ${start}-${end} overlaps another, is outside the text or splits a character`)
  }

  private isBoundary(at: number): boolean {
    return Number.isInteger(at) && at <= this.text.length && !splitsPair(this.text, at)
  }
}

function inOrder(replacements: Iterable<Replacement>): Iterable<Replacement> {
  if (!Array.isArray(replacements)) return replacements
  return replacements.toSorted((a: Replacement, b: Replacement) => a.start - b.start || a.end - b.end)
}
