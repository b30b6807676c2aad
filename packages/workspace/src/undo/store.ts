// The stored format is described in docs/files.md.

import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, isObject, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'

export const VERSION = 1
export const JOURNAL = 'journal.jsonl'

// A function, since every run imports this module and few read a journal.
function entrySchema() {
  const Hash = z.string().regex(/^[0-9a-f]{64}$/)
  return z.object({
    version: z.literal(VERSION),
    path: z.string(),
    before: z.object({ hash: Hash, mode: z.number(), uid: z.number(), gid: z.number() }).nullable(),
    after: Hash.nullable(),
    folders: z.array(z.string()),
  })
}

/** One write that was about to be made. `null` is no file, and `folders` are those made for it, the deepest first. */
export type Entry = z.output<ReturnType<typeof entrySchema>>

/** The writes to one file, in order. */
export type Writes = [Entry, ...Entry[]]

/** An undo is itself recorded as a turn is, and a redo is the undo of that record. */
export type Direction = 'undo' | 'redo'

export function undoFolder(sessionFolder: string): string {
  return join(sessionFolder, 'undo')
}

export function turnFolder(sessionFolder: string, direction: Direction, turn: number): string {
  return join(recordsFolder(sessionFolder, direction), String(turn))
}

/** The folders of the stored turns, the newest first. */
export function storedTurns(sessionFolder: string, direction: Direction = 'undo'): string[] {
  return turnsIn(sessionFolder, direction)
    .reverse()
    .map((turn) => turnFolder(sessionFolder, direction, turn))
}

/** The turns that have something to undo, or to redo, the oldest first. */
export function recordedTurns(sessionFolder: string, direction: Direction): number[] {
  return turnsIn(sessionFolder, direction).filter((turn) => {
    return statSync(join(turnFolder(sessionFolder, direction, turn), JOURNAL), { throwIfNoEntry: false })?.size
  })
}

function recordsFolder(sessionFolder: string, direction: Direction): string {
  return join(undoFolder(sessionFolder), direction === 'redo' ? 'redo' : '')
}

function turnsIn(sessionFolder: string, direction: Direction): number[] {
  const names = unlessMissing(() => readdirSync(recordsFolder(sessionFolder, direction))) ?? []
  return names.flatMap((name) => (/^\d+$/.test(name) ? Number(name) : [])).sort((a, b) => a - b)
}

export function writesByFile(entries: readonly Entry[]): Map<string, Writes> {
  const files = new Map<string, Writes>()
  for (const entry of entries) {
    const writes = files.get(entry.path)
    if (writes) writes.push(entry)
    else files.set(entry.path, [entry])
  }
  return files
}

export function sizeOfTurn(folder: string): number {
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)
}

export function readEntries(folder: string): Entry[] {
  const file = join(folder, JOURNAL)
  // A last line with no end was cut by a kill, before the write that it announced.
  const lines = (unlessMissing(() => readFileSync(file, 'utf8')) ?? '').split('\n').slice(0, -1)
  const schema = entrySchema()
  return lines.map((line, i) => {
    const value = tryParseJson(line)
    const { data } = schema.safeParse(value)
    if (data) return data
    const isNewer = isObject(value) && Number(value.version) > VERSION
    const cause = isNewer ? 'is from a newer tackle. Upgrade to use it' : 'is damaged. The saved files are beside it'
    throw new Error(`${file}:${i + 1}: the undo record ${cause}.`)
  })
}

export function formatEntries(entries: readonly Entry[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join('')
}

export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
}
