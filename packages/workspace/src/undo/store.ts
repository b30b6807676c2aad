// The stored format is described in docs/files.md.

import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, isObject, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'

export const VERSION = 1
export const JOURNAL = 'journal.jsonl'

const Hash = z.string().regex(/^[0-9a-f]{64}$/)
const Entry = z.object({
  version: z.literal(VERSION),
  path: z.string(),
  before: z.object({ hash: Hash, mode: z.number(), uid: z.number(), gid: z.number() }).nullable(),
  after: Hash.nullable(),
  folders: z.array(z.string()),
})

/** One write that was about to be made. `null` is no file, and `folders` are those made for it, the deepest first. */
export type Entry = z.output<typeof Entry>

export function undoFolder(sessionFolder: string): string {
  return join(sessionFolder, 'undo')
}

/** The folders of the stored turns, the newest first. */
export function storedTurns(sessionFolder: string): string[] {
  const folder = undoFolder(sessionFolder)
  const names = unlessMissing(() => readdirSync(folder)) ?? []
  return names
    .filter((name) => /^\d+$/.test(name))
    .sort((a, b) => Number(b) - Number(a))
    .map((name) => join(folder, name))
}

export function sizeOfTurn(folder: string): number {
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)
}

export function readEntries(turnFolder: string): Entry[] {
  const file = join(turnFolder, JOURNAL)
  // A last line with no end was cut by a kill, before the write that it announced.
  const lines = (unlessMissing(() => readFileSync(file, 'utf8')) ?? '').split('\n').slice(0, -1)
  return lines.map((line, i) => {
    const value = tryParseJson(line)
    const { data } = Entry.safeParse(value)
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
