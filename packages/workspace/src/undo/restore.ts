import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf, messageOf } from '@tackle/plumbing'
import { explainFailure } from '../failures.ts'
import { pathWithin } from '../path-syntax.ts'
import { isReadOnly, snapshot } from '../read/open.ts'
import { realPath } from '../real-path.ts'
import { hashOf } from '../seen.ts'
import { exclusively } from '../write/lock.ts'
import { put, removeIfEmpty, removeLeftovers } from '../write/stage.ts'
import { leaveNotice } from './notice.ts'
import { writeReversibly } from './reverse.ts'
import {
  type Direction,
  type Entry,
  formatEntries,
  JOURNAL,
  readEntries,
  recordedTurns,
  turnFolder,
  unlessMissing,
  type Writes,
  writesByFile,
} from './store.ts'

/** What an undo or a redo did, for the user. */
export interface UndoReport {
  text: string
  /** False when a file was left as it is. It stays on record, so the undo can be run again. */
  isComplete: boolean
  /** For the log, if any file was dealt with. */
  mark?: { action: Direction; turn: number; files: string[] } | undefined
}

export interface Places {
  sessionFolder: string
  root: string
  home: string
}

/** With no turn, it undoes the last that changed a file, or redoes the one that was undone last. */
export interface Revert<Turn = number | undefined> {
  direction: Direction
  turn: Turn
}

const LAST_TURN: Revert = { direction: 'undo', turn: undefined }
const SCOPE = 'Changes made by shell commands are not covered.'
const DISK_FULL = ['ENOSPC', 'EDQUOT', 'EFBIG']

/** Restores the files of one turn. The caller holds the session's lock. */
export async function revertTurn(places: Places, revert: Revert = LAST_TURN): Promise<UndoReport> {
  const { direction, turn: given } = revert
  const warnings: string[] = []
  const warn = (text: string) => void warnings.push(text)
  const report = await exclusively(places.home, warn, (): UndoReport => {
    for (const turn of given === undefined ? candidates(places.sessionFolder, direction) : [given]) {
      const entries = readEntries(turnFolder(places.sessionFolder, direction, turn))
      if (entries.length > 0) return restoreAll(entries, { direction, turn }, places)
    }
    if (given === undefined) return { text: `There is nothing to ${direction}. ${SCOPE}`, isComplete: true }
    const cause =
      direction === 'undo' ? 'it is undone already, or no file change of it is on record' : 'it is not undone'
    throw new Error(`Turn ${given} has nothing to ${direction}: ${cause}.`)
  })
  return { ...report, text: [...warnings, report.text].join('\n') }
}

/** Whether a file is as the writes left it. The record is made first, so after a kill the last may not have landed. */
export function isAsLeft(writes: Writes, hash: string | null): boolean {
  const last = writes.at(-1) ?? writes[0]
  return hash === last.after || hash === (last.before?.hash ?? null)
}

function candidates(sessionFolder: string, direction: Direction): number[] {
  const turns = recordedTurns(sessionFolder, direction)
  if (direction === 'undo') return turns.reverse()
  const undoneAt = (turn: number) => statSync(join(turnFolder(sessionFolder, direction, turn), JOURNAL)).mtimeMs
  return turns.sort((a, b) => undoneAt(b) - undoneAt(a))
}

function restoreAll(entries: Entry[], revert: Revert<number>, { sessionFolder, root }: Places): UndoReport {
  const { direction, turn } = revert
  const folder = turnFolder(sessionFolder, direction, turn)
  const reverseFolder = turnFolder(sessionFolder, direction === 'undo' ? 'redo' : 'undo', turn)
  for (const parent of new Set(entries.map(({ path }) => dirname(path)))) {
    if (realPath(parent) === parent) removeLeftovers(parent)
  }

  const done: string[] = []
  const files: string[] = []
  const notes: string[] = []
  const refused = new Set<string>()
  // Backwards, so that a file that was changed through two hard links ends as it began.
  for (const [real, writes] of [...writesByFile(entries)].reverse()) {
    const shown = pathWithin(root, real) ?? real
    try {
      done.unshift(restore({ direction, folder, reverseFolder }, writes, shown))
      files.unshift(shown)
      // A file that is restored later may have stood where one of these does.
      removeIfEmpty(writes.flatMap(({ folders }) => folders))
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
  if (done.length > 0) leaveNotice(sessionFolder, direction, done)
  const mark = files.length > 0 ? { action: direction, turn, files } : undefined
  return { text: [...done, ...notes, SCOPE].join('\n'), isComplete: refused.size === 0, mark }
}

interface Records {
  direction: Direction
  folder: string
  /** Where the way back is kept. */
  reverseFolder: string
}

/** Says what it did, or throws to say why it did nothing. */
function restore({ direction, folder, reverseFolder }: Records, writes: Writes, shown: string): string {
  const [{ path: real, before: original }] = writes
  const wayOut = original ? `copy ${join(folder, original.hash)} over it` : 'delete it'
  const advice = `To ${direction} it anyway, ${wayOut} and ${direction} again.`
  const changed = new Error(`Left ${shown} alone: it has changed since. ${advice}`)
  if (realPath(real) !== real) throw changed
  const current = snapshot({ real, shown, inside: true }, Infinity)
  const hash = current ? hashOf(current.bytes) : null
  if (hash === (original?.hash ?? null)) return `${shown} is already as it was`
  if (!isAsLeft(writes, hash)) throw changed
  if (current && isReadOnly(current.stats)) {
    throw new Error(`Left ${shown} alone: it has been made read-only. Make it writable and ${direction} again.`)
  }

  const bytes = original ? unlessMissing(() => readFileSync(join(folder, original.hash))) : undefined
  if (original && (!bytes || hashOf(bytes) !== original.hash)) {
    throw new Error(`Left ${shown} alone: its saved copy in ${folder} is missing or damaged.`)
  }
  // A file that was only edited keeps the mode that it has now, since a write never changed that.
  const wasRemoved = writes.some(({ after }) => after === null)
  const write = () => put(real, bytes, (wasRemoved && original) || undefined)
  const done = `${original ? 'Restored' : 'Removed'} ${shown}`
  try {
    const after = original?.hash ?? null
    writeReversibly(reverseFolder, { real, current, after, replacesAttributes: wasRemoved }, write)
    return done
  } catch (error) {
    if (direction === 'redo' || !DISK_FULL.includes(codeOf(error) ?? '')) throw explainFailure(error, 'restore', shown)
  }
  // An undo may be what frees the disk.
  try {
    write()
    return `${done} (the disk is full, so this cannot be redone)`
  } catch (error) {
    throw explainFailure(error, 'restore', shown)
  }
}

/** The last version that the user or a command made between two of the turn's writes, which the undo takes back too. */
function copyOfOutsideChange(folder: string, writes: Writes): string | undefined {
  const found = writes.findLast(({ before }, i) => i > 0 && before && before.hash !== writes[i - 1]?.after)
  return found?.before ? join(folder, found.before.hash) : undefined
}
