export interface ClipLimits {
  maxBytes: number
  maxLines?: number
}

export interface Clipped {
  text: string
  /** Zero when the text fitted. */
  omittedBytes: number
}

const NEWLINE = 0x0a

/** Keeps the start and the end of a text within the limits, and says in between what was cut. */
export function clip(text: string, { maxBytes, maxLines = Infinity }: ClipLimits): Clipped {
  // A UTF-16 unit takes at most three bytes, so most texts need no encoding.
  if (text.length * 3 <= maxBytes && text.length <= maxLines) return { text, omittedBytes: 0 }
  const bytes = Buffer.from(text)
  if (bytes.length <= maxBytes && afterLines(bytes, maxLines) === bytes.length) return { text, omittedBytes: 0 }

  const roomForNote = 80
  const byteBudget = Math.max(0, maxBytes - roomForNote)
  const lineBudget = Math.max(0, maxLines - 2)
  let headEnd = Math.min(Math.floor(byteBudget * 0.75), afterLines(bytes, Math.floor(lineBudget * 0.75)))
  let tailStart = Math.max(
    headEnd,
    bytes.length - Math.floor(byteBudget * 0.25),
    beforeLastLines(bytes, Math.floor(lineBudget * 0.25)),
  )
  while (isContinuation(bytes[headEnd])) headEnd--
  while (isContinuation(bytes[tailStart])) tailStart++

  const omitted = bytes.subarray(headEnd, tailStart)
  const head = bytes.toString('utf8', 0, headEnd)
  const note = `[… cut here: ${omitted.length} bytes, ${countLines(omitted)} lines …]`
  const gap = head === '' || head.endsWith('\n') ? '' : '\n'
  return { text: `${head}${gap}${note}\n${bytes.toString('utf8', tailStart)}`, omittedBytes: omitted.length }
}

/** A size as people read it, with 1 KB as 1024 bytes. */
export function formatBytes(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB', 'TB', 'PB']
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10))
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`
}

function isContinuation(byte: number | undefined): boolean {
  return byte !== undefined && (byte & 0xc0) === 0x80
}

function afterLines(bytes: Buffer, count: number): number {
  let offset = 0
  for (let line = 0; line < count; line++) {
    offset = bytes.indexOf(NEWLINE, offset) + 1
    if (offset === 0) return bytes.length
  }
  return offset
}

function beforeLastLines(bytes: Buffer, count: number): number {
  let offset = bytes.length
  for (let line = 0; line < count; line++) {
    if (offset < 2) return 0
    offset = bytes.lastIndexOf(NEWLINE, offset - 2) + 1
  }
  return offset
}

function countLines(bytes: Buffer): number {
  let count = bytes.at(-1) === NEWLINE ? 0 : 1
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++
  return count
}
