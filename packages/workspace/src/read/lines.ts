import { setImmediate } from 'node:timers/promises'

/** Reads up to `length` bytes of a file. The result may be overwritten by the next read. */
export type ReadAt = (position: number, length: number) => Buffer

const CHUNK_BYTES = 1024 * 1024
const CHUNKS_BETWEEN_PAUSES = 16

/** Finds the lines of a file by their bytes, a chunk at a time, so that memory does not grow with the file. */
export class LineScanner {
  /** The line end, encoded. */
  readonly separator: Buffer
  private readonly read: ReadAt
  private readonly signal: AbortSignal | undefined
  private chunk: Buffer = Buffer.alloc(0)
  private chunkStart: number
  private chunksRead = 0
  /** Where the next line starts. */
  position: number

  constructor(read: ReadAt, start: number, separator: Buffer, signal: AbortSignal | undefined) {
    this.read = read
    this.position = start
    this.chunkStart = start
    this.separator = separator
    this.signal = signal
  }

  /** Moves past up to `count` lines, and says how many there were. */
  async skip(count: number): Promise<number> {
    let skipped = 0
    while (skipped < count) {
      const found = this.find(Math.max(0, this.position - this.chunkStart))
      if (found >= 0) {
        this.position = this.chunkStart + found + this.separator.length
        skipped++
      } else if (!(await this.advance())) {
        if (this.position < this.chunkStart) skipped++
        this.position = this.chunkStart
        break
      }
    }
    return skipped
  }

  private find(from: number): number {
    const { chunk, separator } = this
    if (separator.length === 1) return chunk.indexOf(separator[0] ?? 0, from)
    let at = chunk.indexOf(separator, from)
    // In UTF-16 the same two bytes can be the halves of two other characters.
    while (at % 2 === 1) at = chunk.indexOf(separator, at + 1)
    return at
  }

  private async advance(): Promise<boolean> {
    if (++this.chunksRead % CHUNKS_BETWEEN_PAUSES === 0) await setImmediate()
    this.signal?.throwIfAborted()
    this.chunkStart += this.chunk.length
    this.chunk = this.read(this.chunkStart, CHUNK_BYTES)
    return this.chunk.length > 0
  }
}
