import { closeSync, openSync, readSync } from 'node:fs'

export const NEWLINE = 0x0a
const BLOCK_BYTES = 256 * 1024

export interface Line {
  /** With its newline, if it has one. The memory is reused for later lines. */
  bytes: Buffer
  /** Where it starts in the file. */
  offset: number
}

/** The lines between two offsets of a file, in memory that is bounded by the longest. */
export function* readLines(path: string, from = 0, to = Number.POSITIVE_INFINITY): Generator<Line> {
  const descriptor = openSync(path, 'r')
  try {
    let buffer = Buffer.allocUnsafe(BLOCK_BYTES)
    for (let offset = from; offset < to; ) {
      const size = readSync(descriptor, buffer, 0, Math.min(buffer.length, to - offset), offset)
      const block = buffer.subarray(0, size)
      let start = 0
      for (let end = block.indexOf(NEWLINE) + 1; end > 0; end = block.indexOf(NEWLINE, start) + 1) {
        yield { bytes: block.subarray(start, end), offset: offset + start }
        start = end
      }
      offset += start
      if (start > 0) continue
      if (size < buffer.length) {
        if (size > 0) yield { bytes: block, offset }
        return
      }
      buffer = Buffer.allocUnsafe(buffer.length * 2)
    }
  } finally {
    closeSync(descriptor)
  }
}

/** The line that starts at an offset; empty at the end of the file. */
export function lineAt(path: string, offset: number): Buffer {
  const [line] = readLines(path, offset)
  return line?.bytes ?? Buffer.alloc(0)
}
