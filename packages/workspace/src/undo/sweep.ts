import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sizeOfTurn, storedTurns } from './store.ts'

const MAX_BYTES = 1024 * 1024 * 1024
const HOUR_MS = 60 * 60 * 1000

/** A sweep reads every session's folder, so it is made once a day and otherwise only when a turn stores much. */
export function isSweepDue(home: string): boolean {
  const last = statSync(markOf(home), { throwIfNoEntry: false })?.mtimeMs ?? 0
  return Math.abs(Date.now() - last) > 24 * HOUR_MS
}

/** Drops the oldest turns of all sessions until the rest fit. One of the last hour stays: it may still be running. */
export function sweep(home: string): void {
  try {
    writeFileSync(markOf(home), '')
    const turns = foldersIn(join(home, 'sessions'))
      .flatMap(foldersIn)
      .flatMap((session) => [...storedTurns(session), ...storedTurns(session, 'redo')])
      .map((folder) => ({ folder, changedMs: statSync(folder).mtimeMs }))
    let bytes = 0
    for (const { folder, changedMs } of turns.sort((a, b) => b.changedMs - a.changedMs)) {
      bytes += sizeOfTurn(folder)
      if (bytes > MAX_BYTES && Date.now() - changedMs > HOUR_MS) rmSync(folder, { recursive: true })
    }
  } catch {
    // Tidying must not stop a write. The next sweep makes up for it.
  }
}

function markOf(home: string): string {
  return join(home, 'undo.swept')
}

function foldersIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true })
  return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []))
}
