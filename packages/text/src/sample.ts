import { isAscii } from 'node:buffer'

const SCAN_BLOCK = 1024

/** The first stretches of non-ASCII bytes, however far in, each with `context` bytes around it. */
export function sampleOf(bytes: Uint8Array, size: number, context: number): Uint8Array {
  const sample: number[] = []
  let copied = 0
  for (let block = 0; block < bytes.length && sample.length < size; block += SCAN_BLOCK) {
    const end = Math.min(block + SCAN_BLOCK, bytes.length)
    if (isAscii(bytes.subarray(block, end))) continue
    for (let at = block; at < end; at++) {
      if ((bytes[at] ?? 0) < 0x80) continue
      const stop = Math.min(at + 1 + context, bytes.length)
      for (copied = Math.max(copied, at - context); copied < stop; copied++) {
        sample.push(bytes[copied] ?? 0)
      }
    }
  }
  return Uint8Array.from(sample)
}

export function countNonAscii(bytes: Uint8Array): number {
  return bytes.reduce((count, byte) => count + (byte >> 7), 0)
}
