import { isAscii } from 'node:buffer'
import { closeSync, readSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { Session } from '@tackle/host'
import { bomLengthOf, decodePieces } from '@tackle/text'
import type { ResolvedPath } from '../boundary.ts'
import type { Formats } from '../formats.ts'
import { noteSeen } from '../seen.ts'
import { LineScanner, type ReadAt, separatorOf } from './lines.ts'
import { MAX_FILE_BYTES, missing, openFile, snapshot, statFile } from './open.ts'

/** Which part of a file to read. */
export interface PageOptions {
  /** The first line, from 1. */
  offset: number
  /** The most lines. */
  limit: number
  /** Where to start in the first line, in characters from 1. */
  column?: number | undefined
  /** The most text, in UTF-8 bytes, counting 10 more for each line so that it can be numbered. */
  maxBytes: number
  /** Overrides detection, and is remembered for this file. */
  encoding?: string | undefined
  signal?: AbortSignal | undefined
}

/** Some lines of a file. */
export interface Page {
  /** As it is shown. */
  path: string
  encoding: string
  /** Without their endings. The last is cut short if `next` has a column. */
  lines: string[]
  /** Where to go on, unless the file has ended. */
  next?: { offset: number; column?: number }
  /** Unknown for a very large file, until a page reaches its end. */
  totalLines?: number
}

const LINE_NUMBER_BYTES = 10
/** How much of a very large file is looked at to detect its encoding. */
const HEAD_BYTES = 256 * 1024
const PIECE_BYTES = 256 * 1024

export async function readPage(path: ResolvedPath, session: Session, formats: Formats, options: PageOptions) {
  const stats = statFile(path)
  if (!stats) throw missing(path)
  const whole = stats.size > MAX_FILE_BYTES ? undefined : snapshot(path)?.bytes
  const descriptor = whole ? undefined : openFile(path)
  const reader = (): ReadAt =>
    descriptor === undefined
      ? (at, length) => whole?.subarray(at, at + length) ?? Buffer.alloc(0)
      : fileReader(descriptor)
  try {
    const head = whole ?? reader()(0, HEAD_BYTES)
    const sighting = formats.identify(head, { path, session, encoding: options.encoding, partial: !whole })
    let encoding = sighting.misfit ?? sighting.encoding
    const scanner = new LineScanner(reader(), bomLengthOf(head, encoding), separatorOf(head, encoding), options.signal)
    const before = await scanner.skip(options.offset - 1)
    const read = reader()
    if (!whole && !sighting.isOverride && isAscii(head)) {
      const near = read(scanner.position, HEAD_BYTES)
      encoding = formats.detect(path.real, near, { partial: true })
    }
    const { lines, next, passed } = await collect(scanner, read, encoding, options)
    const after = await scanner.skip(whole ? Infinity : 1)
    const page: Page = { path: path.shown, encoding, lines }
    if (whole || after === 0) page.totalLines = before + passed + after
    if (next.column || passed + after > lines.length) page.next = next
    noteSeen(session, path.real, sighting)
    return page
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

function fileReader(descriptor: number): ReadAt {
  let buffer = Buffer.alloc(0)
  return (position, length) => {
    if (buffer.length < length) buffer = Buffer.allocUnsafe(length)
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position))
  }
}

/** `passed` counts the lines that the scanner moved over, which may be one more than fitted. */
async function collect(scanner: LineScanner, read: ReadAt, encoding: string, options: PageOptions) {
  const { offset, limit, column = 1, signal } = options
  const lines: string[] = []
  let room = options.maxBytes
  let passed = 0
  while (lines.length < limit) {
    const start = scanner.position
    if ((await scanner.skip(1)) === 0) break
    passed++
    room -= LINE_NUMBER_BYTES
    const isFirst = lines.length === 0
    const pieces = decodePieces(piecesOf(read, start, scanner.position), encoding)
    const line = await cutLine(pieces, isFirst ? column - 1 : 0, room, signal)
    const size = Buffer.byteLength(line)
    if (size > room && !isFirst) break
    if (size > room) {
      const part = line.slice(0, new TextEncoder().encodeInto(line, new Uint8Array(Math.max(4, room))).read)
      return { lines: [part], next: { offset, column: column + [...part].length }, passed }
    }
    lines.push(line)
    room -= size
  }
  return { lines, next: { offset: offset + lines.length, column: undefined }, passed }
}

function* piecesOf(read: ReadAt, start: number, end: number): Generator<Buffer> {
  for (let at = start; at < end; at += PIECE_BYTES) yield read(at, Math.min(PIECE_BYTES, end - at))
}

/** A line without its first `skipped` characters and its ending. It stops once it has more than `room` can hold. */
async function cutLine(pieces: Iterable<string>, skipped: number, room: number, signal?: AbortSignal): Promise<string> {
  let line = ''
  let toSkip = skipped
  for (const piece of pieces) {
    let at = 0
    for (; toSkip > 0 && at < piece.length; toSkip--) at += (piece.codePointAt(at) ?? 0) > 0xffff ? 2 : 1
    line += piece.slice(at)
    if (line.length > room + 2) return line
    if (toSkip > 0) await setImmediate(undefined, { signal })
  }
  return line.replace(/\r?\n$|\r$/, '')
}
