import { isAscii } from 'node:buffer'
import { closeSync, constants, openSync, readSync } from 'node:fs'
import { setImmediate as breathe } from 'node:timers/promises'
import { decode, encodingOfBom, isBinary, separatorOf } from '@tackle/text'
import type { FoundFile, SearchRules } from '@tackle/workspace'
import type { Pattern } from './regex/parse.ts'

const PIECE_BYTES = 1024 * 1024
/** The longest line that is searched in one piece, and the largest file for a multiline search. */
export const MAX_PIECE_BYTES = 32 * 1024 * 1024

/** Whole lines of a file, decoded. Most files are one piece. */
export interface Piece {
  file: FoundFile
  /** Without `multiline`, it always ends with a line feed. */
  text: string
  /** From 1. */
  firstLine: number
  lineCount: number
  /** Undefined while the file has been plain ASCII. */
  encoding: string | undefined
}

export interface ReadOptions {
  pattern: Pattern
  rules: SearchRules
  /** A NUL anywhere makes a file binary, as it does for ripgrep's walk. Otherwise only the start is judged. */
  strict: boolean
  skip(file: FoundFile, reason: 'binary' | 'unreadable' | 'large'): void
  signal: AbortSignal
}

// Shared by all searches: its bytes are never kept across an await.
const scratch = Buffer.allocUnsafe(PIECE_BYTES)
// What was a regular file when it was listed may since have become a pipe or a link.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW

/** Reads a file in pieces, so that memory does not grow with its size. */
export async function* readPieces(file: FoundFile, options: ReadOptions): AsyncGenerator<Piece> {
  let fd: number | undefined
  try {
    fd = openSync(file.real, OPEN_FLAGS)
    yield* piecesOf(fd, file, options)
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error
    options.skip(file, 'unreadable')
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}

async function* piecesOf(fd: number, file: FoundFile, options: ReadOptions): AsyncGenerator<Piece> {
  const { multiline, seesCarriageReturns } = options.pattern
  const { overrides, detectEncoding } = options.rules
  let bytes = fill(fd, 0, scratch)
  const isFull = bytes.length === PIECE_BYTES
  let encoding = overrides.get(file.real) ?? (isAscii(bytes) ? undefined : detectEncoding(file.real, bytes, isFull))
  const lineFeed = separatorOf(bytes, encoding ?? 'utf-8')
  const usesLoneCr = lineFeed.includes(0x0d)
  const isWide = lineFeed.length > 1
  // UTF-16 without a BOM looks binary, and is text only on the session's word.
  if ((!isWide || encodingOfBom(bytes)) && isBinary(bytes)) return options.skip(file, 'binary')
  if (options.strict && !isWide) {
    if (bytes.includes(0) || (isFull && (await hasLateNul(fd, options.signal)))) return options.skip(file, 'binary')
    if (isFull) bytes = fill(fd, 0, scratch)
  }

  for (let position = 0, firstLine = 1; bytes.length > 0; bytes = fill(fd, position, scratch)) {
    let isLast = bytes.length < PIECE_BYTES
    if (!isLast && (multiline || endOfLines(bytes, lineFeed) === undefined)) {
      bytes = fill(fd, position, Buffer.allocUnsafe(MAX_PIECE_BYTES))
      isLast = bytes.length < MAX_PIECE_BYTES
      if (multiline && !isLast) return options.skip(file, 'large')
    }
    const lines = isLast ? bytes : bytes.subarray(0, endOfLines(bytes, lineFeed))
    position += lines.length
    encoding ??= isAscii(lines) ? undefined : detectEncoding(file.real, lines, !isLast)

    const raw = encoding ? decode(lines, { encoding }).text : lines.toString('latin1')
    const decoded = usesLoneCr ? raw.replace(/\r\n?/g, '\r\n') : raw
    const text = seesCarriageReturns ? decoded : decoded.replaceAll('\r\n', '\n')
    const lineFeeds = countLineFeeds(text)
    const isOpen = !text.endsWith('\n')
    if (text !== '') {
      const closed = isOpen && !multiline ? `${text}\n` : text
      yield { file, text: closed, firstLine, lineCount: lineFeeds + Number(isOpen), encoding }
    }
    firstLine += lineFeeds
    if (isLast) return
  }
}

/** Where the last whole line ends. */
function endOfLines(bytes: Buffer, lineFeed: Buffer): number | undefined {
  for (let at = bytes.lastIndexOf(lineFeed); at >= 0; at = bytes.lastIndexOf(lineFeed, at - 1)) {
    if (at % lineFeed.length === 0) return at + lineFeed.length
  }
  return undefined
}

async function hasLateNul(fd: number, signal: AbortSignal): Promise<boolean> {
  for (let position = PIECE_BYTES; ; position += PIECE_BYTES) {
    const bytes = fill(fd, position, scratch)
    if (bytes.includes(0)) return true
    if (bytes.length < PIECE_BYTES) return false
    await breathe()
    signal.throwIfAborted()
  }
}

function fill(fd: number, position: number, buffer: Buffer): Buffer {
  let length = 0
  for (let count = 1; count > 0 && length < buffer.length; length += count) {
    count = readSync(fd, buffer, length, buffer.length - length, position + length)
  }
  return buffer.subarray(0, length)
}

function countLineFeeds(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}
