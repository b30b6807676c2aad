import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { messageOf } from '@tackle/plumbing'
import { explainFailure } from '../failures.ts'
import { pathWithin } from '../path-syntax.ts'
import { isReadOnly, snapshot } from '../read/open.ts'
import { realPath } from '../real-path.ts'
import { hashOf } from '../seen.ts'
import { exclusively } from '../write/lock.ts'
import { put, removeIfEmpty, removeLeftovers } from '../write/stage.ts'
import { leaveNotice } from './notice.ts'
import { type Entry, formatEntries, JOURNAL, readEntries, storedTurns, unlessMissing } from './store.ts'

/** What an undo did, for the user. */
export interface UndoReport {
  text: string
  /** False when a file was left as it is. It stays on record, so the undo can be run again. */
  isComplete: boolean
}

interface Places {
  sessionFolder: string
  root: string
  home: string
}

/** The writes of one turn to one file, in order. */
type Writes = [Entry, ...Entry[]]

const SCOPE = 'Changes made by shell commands are not covered.'

/** Restores the files of the last turn that changed any. The caller holds the session's lock. */
export async function undoLastTurn(places: Places): Promise<UndoReport> {
  const warnings: string[] = []
  const warn = (text: string) => void warnings.push(text)
  const report = await exclusively(places.home, warn, () => {
    for (const folder of storedTurns(places.sessionFolder)) {
      const entries = readEntries(folder)
      if (entries.length > 0) return undoTurn(folder, entries, places)
    }
    return { text: `There is nothing to undo. ${SCOPE}`, isComplete: true }
  })
  return { ...report, text: [...warnings, report.text].join('\n') }
}

function undoTurn(folder: string, entries: Entry[], { sessionFolder, root }: Places): UndoReport {
  const files = new Map<string, Writes>()
  for (const entry of entries) {
    const writes = files.get(entry.path)
    if (writes) writes.push(entry)
    else files.set(entry.path, [entry])
  }

  for (const parent of new Set(entries.map(({ path }) => dirname(path)))) {
    if (realPath(parent) === parent) removeLeftovers(parent)
  }

  const done: string[] = []
  const notes: string[] = []
  const refused = new Set<string>()
  // Backwards, so that a file that was changed through two hard links ends as it began.
  for (const [real, writes] of [...files].reverse()) {
    const shown = pathWithin(root, real) ?? real
    try {
      done.unshift(restore(folder, writes, shown))
      const copy = copyOfOutsideChange(folder, writes)
      if (copy) notes.unshift(`Something else also changed ${shown} during the turn. That version is in ${copy}`)
    } catch (error) {
      refused.add(real)
      notes.unshift(messageOf(error))
    }
  }
  removeIfEmpty(entries.flatMap(({ folders }) => folders).sort((a, b) => b.length - a.length))

  if (notes.length === 0) rmSync(folder, { recursive: true })
  else {
    const journal = join(folder, JOURNAL)
    writeFileSync(`${journal}.new`, formatEntries(entries.filter(({ path }) => refused.has(path))), { mode: 0o600 })
    renameSync(`${journal}.new`, journal)
  }
  if (done.length > 0) leaveNotice(sessionFolder, done)
  return { text: [...done, ...notes, SCOPE].join('\n'), isComplete: refused.size === 0 }
}

/** Says what it did, or throws to say why it did nothing. */
function restore(folder: string, writes: Writes, shown: string): string {
  const [{ path: real, before: original }] = writes
  const last = writes.at(-1) ?? writes[0]
  const wayOut = original ? `copy ${join(folder, original.hash)} over it` : 'delete it'
  const changed = new Error(`Left ${shown} alone: it has changed since. To undo it anyway, ${wayOut} and undo again.`)
  if (realPath(real) !== real) throw changed
  const current = snapshot({ real, shown, inside: true }, Infinity)
  const hash = current ? hashOf(current.bytes) : null
  if (hash === (original?.hash ?? null)) return `${shown} is already as it was`
  // The record is made before the write, so after a kill the file may still be as that write found it.
  if (hash !== last.after && hash !== (last.before?.hash ?? null)) throw changed
  if (current && isReadOnly(current.stats)) {
    throw new Error(`Left ${shown} alone: it has been made read-only. Make it writable and undo again.`)
  }

  const bytes = original ? unlessMissing(() => readFileSync(join(folder, original.hash))) : undefined
  if (original && (!bytes || hashOf(bytes) !== original.hash)) {
    throw new Error(`Left ${shown} alone: its saved copy in ${folder} is missing or damaged.`)
  }
  // A file that was only edited keeps the mode that it has now, since a write never changed that.
  const wasRemoved = writes.some(({ after }) => after === null)
  try {
    put(real, bytes, (wasRemoved && original) || undefined)
  } catch (error) {
    throw explainFailure(error, 'restore', shown)
  }
  return `${original ? 'Restored' : 'Removed'} ${shown}`
}

/** The last version that the user or a command made between two of the turn's writes, which the undo takes back too. */
function copyOfOutsideChange(folder: string, writes: Writes): string | undefined {
  const found = writes.findLast(({ before }, i) => i > 0 && before && before.hash !== writes[i - 1]?.after)
  return found?.before ? join(folder, found.before.hash) : undefined
}
