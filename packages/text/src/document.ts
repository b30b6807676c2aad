import { setImmediate as breathe } from 'node:timers/promises'
import { decodeAs, decodeStrictly, STRAY } from './characters.ts'
import { splitsPair } from './common-ends.ts'
import { unifiedDiff } from './diff.ts'
import { loadEncoder } from './encode.ts'
import { BOMS, bomLengthOf, isUtf16 } from './encodings.ts'
import { type LineEnd, lineEndLocator, rawLocator, withLf } from './line-ends.ts'
import { narrow, type Replacement } from './narrow.ts'
import { requireFit, Splicer } from './splicer.ts'

const DIFFED_BYTES = 4 * 1024 * 1024
const REPLACEMENTS_PER_BREATH = 100_000

/** A file's bytes seen as text. An edit is spliced into the bytes, so that none outside it can change. */
export class TextDocument {
  readonly bytes: Buffer
  readonly encoding: string
  private readonly bomLength: number
  private decoded: { raw: string; text: string; hasStrayBytes: boolean } | undefined

  constructor(bytes: Buffer, encoding: string) {
    this.bytes = bytes
    this.encoding = encoding
    this.bomLength = bomLengthOf(bytes, encoding)
  }

  /** Without the BOM, with LF for every line end and U+FFFD for each stray byte. */
  get text(): string {
    return this.decode().text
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
    return lineEndLocator(this.decode().raw)(0)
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
    const { raw, hasStrayBytes } = this.decode()
    const style = this.lineEnd ?? lineEnd
    const toRaw = rawLocator(raw)
    const lineEndAt = lineEndLocator(raw)
    const splicer = new Splicer(this.bytes, raw, this.encoding, await loadEncoder(this.encoding))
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
        if (hasStrayBytes && part.text.includes(STRAY)) {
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
    if (result.bomLength !== this.bomLength || !splicer.isOutcome(() => result.decode().raw)) {
      throw new Error(`the new text would join the stray bytes or the BOM beside it, and read as something else`)
    }
    return result
  }

  /** The change from an earlier form of the file, or from none. */
  diffFrom(old: TextDocument | undefined, path: string): Promise<string> {
    const differs = (start: number, end?: number) =>
      !old?.bytes.subarray(start, end).equals(this.bytes.subarray(start, end))
    // Only the start of such a diff is shown, and the whole text would take several times the file's size.
    const isCut = this.bytes.length > 2 * DIFFED_BYTES && differs(0, DIFFED_BYTES) && differs(-DIFFED_BYTES)
    const sideOf = ({ bytes, encoding }: TextDocument) => new TextDocument(bytes.subarray(0, DIFFED_BYTES), encoding)
    const [before, after] = isCut ? [old && sideOf(old), sideOf(this)] : [old, this]
    return unifiedDiff(before && { path, text: before.text }, { path, text: after.text }, isCut)
  }

  private decode(): { raw: string; text: string; hasStrayBytes: boolean } {
    if (this.decoded) return this.decoded
    const body = this.bytes.subarray(this.bomLength)
    const whole = decodeStrictly(body, this.encoding)
    const raw = whole ?? decodeAs(body, this.encoding)
    this.decoded = { raw, text: withLf(raw), hasStrayBytes: whole === undefined }
    return this.decoded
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
