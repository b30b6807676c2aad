import { isAscii } from 'node:buffer'
import { closeSync, readSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { Session } from '@tackle/host'
import { bomLengthOf, decodePieces, MAX_DOCUMENT_BYTES, separatorOf } from '@tackle/text'
import type { ResolvedPath } from '../boundary.ts'
import type { Formats } from '../formats.ts'
import { noteRead } from '../seen.ts'
import { LineScanner, type ReadAt } from './lines.ts'
import { openFile, snapshot, statFile } from './open.ts'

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
  /** Another encoding that the file may as well be in. Until one is given, only ASCII can be written to it. */
  rivalEncoding?: string
  /** Without their endings. The last is cut short if `next` has a column. */
  lines: string[]
  /** Where to go on, unless the file has ended. */
  next?: { offset: number; column?: number }
  /** Unknown for a very large file, until a page reaches its end. */
  totalLines?: number
}

export type PageLines = Pick<Page, 'lines' | 'next' | 'totalLines'>

interface Source {
  head: Buffer
  /** The head is all of the file. */
  isWhole: boolean
  /** Each reader has a buffer of its own. */
  reader(): ReadAt
}

const LINE_NUMBER_BYTES = 10
/** How much of a very large file is looked at to detect its encoding. */
const HEAD_BYTES = 256 * 1024
const PIECE_BYTES = 256 * 1024

export async function readPage(path: ResolvedPath, session: Session, formats: Formats, options: PageOptions) {
  const size = statFile(path)?.size ?? 0
  const descriptor = size > MAX_DOCUMENT_BYTES ? openFile(path) : undefined
  try {
    const source = descriptor === undefined ? inMemory(path) : onDisk(descriptor)
    const { head, isWhole } = source
    const sighting = formats.identify(head, { path, session, encoding: options.encoding, partial: !isWhole })
    let encoding = sighting.misfit ?? sighting.encoding
    const separator = separatorOf(head, encoding)
    const scanner = new LineScanner(source.reader(), bomLengthOf(head, encoding), separator, options.signal)
    const before = await scanner.skip(options.offset - 1)
    const read = source.reader()
    if (!isWhole && !sighting.isOverride && isAscii(head)) {
      encoding = formats.detect(path.real, read(scanner.position, HEAD_BYTES), { partial: true })
    }
    const page: Page = {
      path: path.shown,
      encoding,
      ...(await paginate(scanner, read, encoding, before, isWhole, options)),
    }
    if (sighting.rival && !sighting.misfit) page.rivalEncoding = sighting.rival
    const lastWhole = options.offset - 1 + page.lines.length - (page.next?.column ? 1 : 0)
    noteRead(session, path.real, sighting, [options.offset, lastWhole], page.totalLines ?? Number.MAX_SAFE_INTEGER)
    return page
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** Some lines of a text that is no file, such as that of a PDF. */
export async function pageOfText(text: string, options: PageOptions): Promise<PageLines> {
  const bytes = Buffer.from(text)
  const read: ReadAt = (at, length) => bytes.subarray(at, at + length)
  const scanner = new LineScanner(read, 0, Buffer.from('\n'), options.signal)
  return paginate(scanner, read, 'utf-8', await scanner.skip(options.offset - 1), true, options)
}

/** Takes a page from where the scanner stands, which is after `before` lines. */
async function paginate(
  scanner: LineScanner,
  read: ReadAt,
  encoding: string,
  before: number,
  countsAll: boolean,
  options: PageOptions,
): Promise<PageLines> {
  const { lines, next, passed } = await collect(scanner, read, encoding, options)
  const after = await scanner.skip(countsAll ? Infinity : 1)
  const page: PageLines = { lines }
  if (countsAll || after === 0) page.totalLines = before + passed + after
  if (next.column || passed + after > lines.length) page.next = next
  return page
}

function inMemory(path: ResolvedPath): Source {
  const bytes = snapshot(path)?.bytes
  if (!bytes) throw new Error(`${path.shown} has just been removed.`)
  return { head: bytes, isWhole: true, reader: () => (at, length) => bytes.subarray(at, at + length) }
}

function onDisk(descriptor: number): Source {
  return { head: fileReader(descriptor)(0, HEAD_BYTES), isWhole: false, reader: () => fileReader(descriptor) }
}

function fileReader(descriptor: number): ReadAt {
  let buffer = Buffer.alloc(0)
  return (position, length) => {
    if (buffer.length < length) buffer = Buffer.allocUnsafe(length)
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position))
  }
}

/** `passed` counts the lines that the scanner moved over, which may be more than fitted. */
async function collect(
  scanner: LineScanner,
  read: ReadAt,
  encoding: string,
  options: PageOptions,
): Promise<Required<Pick<Page, 'lines' | 'next'>> & { passed: number }> {
  const { offset, limit, column = 1, maxBytes, signal } = options
  const start = scanner.position
  let passed = await scanner.skip(1)
  if (passed === 0) return { lines: [], next: { offset }, passed }
  let room = maxBytes - LINE_NUMBER_BYTES
  const first = await cutLine(decodePieces(piecesOf(read, start, scanner.position), encoding), column - 1, room, signal)
  if (Buffer.byteLength(first) > room) {
    const part = first.slice(0, new TextEncoder().encodeInto(first, new Uint8Array(Math.max(4, room))).read)
    return { lines: [part], next: { offset, column: column + [...part].length }, passed }
  }
  room -= Buffer.byteLength(first)

  const second = scanner.position
  passed += await scanner.skip(limit - 1)
  // No encoding takes more than twice the bytes of UTF-8, so a line that this cuts would not have fitted.
  const bytes = read(second, Math.min(scanner.position - second, 2 * maxBytes))
  const rest = [...decodePieces([bytes], encoding)].join('').split(scanner.separator.includes(0x0a) ? /\r?\n/ : '\r')
  const lines = [first]
  for (const line of rest.slice(0, passed - 1)) {
    room -= LINE_NUMBER_BYTES + Buffer.byteLength(line)
    if (room < 0) break
    lines.push(line)
  }
  return { lines, next: { offset: offset + lines.length }, passed }
}

function* piecesOf(read: ReadAt, start: number, end: number): Generator<Buffer> {
  for (let at = start; at < end; at += PIECE_BYTES) yield read(at, Math.min(PIECE_BYTES, end - at))
}

/** A line without its first `skipped` characters and its ending. It stops once it has more than `room` can hold. */
async function cutLine(pieces: Iterable<string>, skipped: number, room: number, signal?: AbortSignal): Promise<string> {
  let line = ''
  let toSkip = skipped
  for (const piece of pieces) {
    // Without surrogate pairs, units are characters and need no counting.
    let at = toSkip === 0 || /[\ud800-\udbff]/.test(piece) ? 0 : Math.min(toSkip, piece.length)
    for (toSkip -= at; toSkip > 0 && at < piece.length; toSkip--) at += (piece.codePointAt(at) ?? 0) > 0xffff ? 2 : 1
    line += piece.slice(at)
    if (line.length > room + 2) return line
    if (toSkip > 0) await setImmediate(undefined, { signal })
  }
  return line.replace(/\r?\n$|\r$/, '')
}
