// Where each kind of event lies in a log, so that a resume need parse only the live conversation.

import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isObject, readStore, tryParseJson, writeStore } from '@tackle/plumbing'
import * as z from 'zod'
import { addUsage, noUsage, type Usage } from '../messages.ts'
import { type Kind, kindOfLine } from './kind.ts'
import { type Line, lineAt, NEWLINE, readLines } from './lines.ts'
import { parseEvent } from './parse.ts'

const CACHE_NAME = 'outline.json'
const CACHE_VERSION = 1
/** Less than this is scanned about as quickly as the cache is written. */
const BYTES_WORTH_CACHING = 4 * 1024 * 1024
const TRACE_OF_SETTINGS = /"type":"settings"|"preset":".*"files":\{/
const CLOSING_BRACE = 0x7d
const END_OF_PLAN = Buffer.from('"active":true}\n')

/** The offsets of the first and the last line of a kind. */
export interface Span {
  first: number
  last: number
}

export interface Outline {
  /** Where the last whole record starts and ends. */
  lastLine: number
  end: number
  turns: number
  usage: Usage
  spent: Usage
  /** The offset of the last damaged line that held settings, or 0. */
  settingsLostAt: number
  /** A damaged line after the last `plan` event may have turned plan mode on. */
  isPlanLost: boolean
  spans: Map<string, Span>
}

export function keyOf({ type, name }: Kind): string {
  return name === undefined ? type : `${type} ${name}`
}

/** `start` is where the header ends. A large log's outline is cached beside it, and only what is new is scanned. */
export function outlineOf(path: string, start: number): Outline {
  const empty = {
    lastLine: 0,
    end: start,
    turns: 0,
    usage: noUsage(),
    spent: noUsage(),
    settingsLostAt: 0,
    isPlanLost: false,
    spans: new Map(),
  }
  const outline = readCache(path) ?? empty
  const from = outline.end
  for (const line of readLines(path, from)) {
    const isTorn = line.bytes[line.bytes.length - 1] !== NEWLINE && !parseEvent(line.bytes)
    if (!isTorn) add(outline, line)
    else if (kindOfLine(line.bytes)?.type === 'plan') outline.isPlanLost = true
  }
  if (outline.end - from > BYTES_WORTH_CACHING) writeCache(path, outline)
  return outline
}

function add(outline: Outline, { bytes, offset }: Line): void {
  outline.lastLine = offset
  outline.end = offset + bytes.length
  const kind = kindOfLine(bytes)
  // Settings end in two braces, also when they were written onto a torn line of another kind.
  const mayBeSettings = !kind || kind.type === 'settings' || bytes[bytes.length - 3] === CLOSING_BRACE
  if (mayBeSettings && TRACE_OF_SETTINGS.test(bytes.toString('latin1')) && !parseEvent(bytes)) {
    outline.settingsLostAt = offset
  }
  if (mayBePlan(outline, bytes, kind)) outline.isPlanLost = parseEvent(bytes)?.type !== 'plan'
  if (!kind) return
  if (kind.type === 'turn_start') outline.turns++
  if (kind.type === 'assistant') addUsage(outline.usage, usageIn(bytes))
  if (kind.type === 'turn_end') addUsage(outline.spent, usageIn(bytes))
  extend(outline.spans, kind.type, offset)
  if (kind.name !== undefined) extend(outline.spans, keyOf(kind), offset)
}

/** Plan mode changes only between turns, so a line there that cannot be read at all may have changed it. */
function mayBePlan({ spans }: Outline, line: Buffer, kind: Kind | undefined): boolean {
  if (kind?.type === 'plan' || endsWith(line, END_OF_PLAN)) return true
  if (kind) return false
  const isInTurn = (spans.get('turn_start')?.last ?? 0) > (spans.get('turn_end')?.last ?? 0)
  return !isInTurn && line.toString().trim() !== ''
}

/** A loop, since it runs for every line, and a call into Node costs more than the few bytes that it looks at. */
function endsWith(line: Buffer, end: Buffer): boolean {
  for (let back = 1; back <= end.length; back++) if (line[line.length - back] !== end[end.length - back]) return false
  return true
}

function extend(spans: Outline['spans'], key: string, offset: number): void {
  const span = spans.get(key)
  if (span) span.last = offset
  else spans.set(key, { first: offset, last: offset })
}

/** The usage follows the text, which is left unparsed. */
function usageIn(line: Buffer): Usage {
  const label = '"usage":'
  const start = line.lastIndexOf(label) + label.length
  const usage = tryParseJson(line.toString('latin1', start, line.indexOf(CLOSING_BRACE, start) + 1))
  return isUsage(usage) ? usage : noUsage()
}

function isUsage(value: unknown): value is Usage {
  return isObject(value) && [value.input, value.output, value.cached].every((count) => typeof count === 'number')
}

function readCache(path: string): Outline | undefined {
  const file = join(dirname(path), CACHE_NAME)
  if (!existsSync(file)) return undefined
  const offset = z.number()
  const schema = z.object({
    lastLine: offset,
    lastLineHash: z.string(),
    end: offset,
    turns: z.number(),
    usage: z.custom<Usage>(isUsage),
    spent: z.custom<Usage>(isUsage),
    settingsLostAt: offset,
    isPlanLost: z.boolean(),
    spans: z.array(z.tuple([z.string(), z.object({ first: offset, last: offset })])),
  })
  try {
    const cached = readStore(file, CACHE_VERSION, schema)
    // A log that was cut or edited no longer has that line in that place.
    if (!cached || cached.lastLineHash !== hashOfLine(path, cached.lastLine)) return undefined
    const spans = new Map(cached.spans)
    // Only a scan notes that one of these is lost, and an older one may be wider.
    const limits = ['settings', 'plan'].flatMap((type) => spans.get(type)?.last ?? [])
    return limits.every((last) => parseEvent(lineAt(path, last))) ? { ...cached, spans } : undefined
  } catch {
    return undefined
  }
}

function writeCache(path: string, outline: Outline): void {
  try {
    const cached = { ...outline, lastLineHash: hashOfLine(path, outline.lastLine), spans: [...outline.spans] }
    writeStore(join(dirname(path), CACHE_NAME), CACHE_VERSION, cached)
  } catch {
    // Without the cache the next resume is only slower.
  }
}

function hashOfLine(path: string, offset: number): string {
  return createHash('sha256').update(lineAt(path, offset)).digest('hex')
}
