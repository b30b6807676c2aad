import { appendFileSync, existsSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makePrivateFolder } from '@tackle/plumbing'
import type { Snapshot } from '../read/open.ts'
import { hashOf } from '../seen.ts'
import { missingFolders } from '../write/stage.ts'
import { type Entry, formatEntries, JOURNAL, VERSION } from './store.ts'

interface Write {
  real: string
  current: Snapshot | undefined
  /** The hash that the file is to have. */
  after: string | null
  /** The write gives the file another mode and owner. */
  replacesAttributes: boolean
}

/** Records in `folder` how to take a write back, and then makes it. After a failure nothing is on record. */
export function writeReversibly(folder: string, write: Write, perform: () => void): void {
  const { current } = write
  const journal = join(makePrivateFolder(folder), JOURNAL)
  const length = statSync(journal, { throwIfNoEntry: false })?.size ?? 0
  const unfinished = join(folder, 'copy.tmp')
  const copy = current && join(folder, hashOf(current.bytes))
  const isNewCopy = current && copy && !existsSync(copy)
  try {
    if (isNewCopy) {
      writeFileSync(unfinished, current.bytes, { mode: 0o600 })
      renameSync(unfinished, copy)
    }
    appendFileSync(journal, formatEntries(entriesOf(write)), { mode: 0o600 })
    perform()
  } catch (error) {
    if (isNewCopy) for (const file of [unfinished, copy]) rmSync(file, { force: true })
    if (existsSync(journal)) truncateSync(journal, length)
    throw error
  }
}

function entriesOf({ real, current, after, replacesAttributes }: Write): Entry[] {
  const entry: Entry = { version: VERSION, path: real, before: null, after, folders: missingFolders(real) }
  if (!current) return [entry]
  const { mode, uid, gid } = current.stats
  const change = { ...entry, before: { hash: hashOf(current.bytes), mode, uid, gid } }
  // As in a turn's own journal, a file that counts as deleted first gets its mode back.
  return replacesAttributes && after ? [{ ...change, after: null }, entry] : [change]
}
