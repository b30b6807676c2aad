import { createHash, type Hash } from 'node:crypto'
import { byteLocator, STRAY } from './characters.ts'
import { formatBytes } from './clip.ts'
import type { Encoder } from './encode.ts'
import { bomLengthOf } from './encodings.ts'

/** The largest file that is held in memory, and so the largest that a change can start from, make or undo. */
export const MAX_DOCUMENT_BYTES = 50 * 1024 * 1024
/** Up to this many bytes, a loop is faster than a native copy. */
const SHORT_COPY = 32
const SPARE_BYTES = 1024

export function requireFit(size: number): void {
  if (size <= MAX_DOCUMENT_BYTES) return
  throw new Error(`it would be over the limit of ${formatBytes(MAX_DOCUMENT_BYTES)}. Use a program that streams`)
}

/** Builds a file's new bytes from its old ones and replacements, given in order by their offsets in its decoded text. */
export class Splicer {
  private readonly source: Buffer
  private readonly decoded: string
  private readonly encode: Encoder
  private readonly bomLength: number
  private readonly toByte: (offset: number) => number
  /** Of the text that the result should read as. Only next to a stray byte can it read as something else. */
  private readonly expected: Hash | undefined
  private output: Buffer
  private length = 0
  private bytesDone = 0
  private textDone = 0
  private last: { text: string; bytes: Buffer } | undefined

  constructor(source: Buffer, decoded: string, encoding: string, encode: Encoder) {
    this.source = source
    this.decoded = decoded
    this.encode = encode
    this.bomLength = bomLengthOf(source, encoding)
    this.toByte = byteLocator(source.subarray(this.bomLength), encoding)
    this.expected = decoded.includes(STRAY) ? createHash('sha256') : undefined
    this.output = Buffer.alloc(source.length + SPARE_BYTES)
  }

  replace(start: number, end: number, text: string): void {
    if (this.last?.text !== text) this.last = { text, bytes: this.encode(text) }
    this.append(this.source, this.bytesDone, this.bomLength + this.toByte(start))
    this.append(this.last.bytes, 0, this.last.bytes.length)
    this.expected?.update(this.decoded.slice(this.textDone, start) + text)
    this.bytesDone = this.bomLength + this.toByte(end)
    this.textDone = end
  }

  finish(): Buffer {
    this.append(this.source, this.bytesDone, this.source.length)
    this.expected?.update(this.decoded.slice(this.textDone))
    return this.output.subarray(0, this.length)
  }

  /** Whether the finished bytes, decoded, are the text that was meant. */
  isOutcome(decode: () => string): boolean {
    return this.expected?.digest().equals(createHash('sha256').update(decode()).digest()) ?? true
  }

  private append(bytes: Buffer, start: number, end: number): void {
    const needed = this.length + end - start
    requireFit(needed)
    if (needed > this.output.length) {
      this.output = Buffer.concat([this.output], Math.min(2 * needed, MAX_DOCUMENT_BYTES))
    }
    if (end - start > SHORT_COPY) this.length += bytes.copy(this.output, this.length, start, end)
    else for (let at = start; at < end; at++) this.output[this.length++] = bytes[at] ?? 0
  }
}
