import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Task } from './task.ts'

export function newFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'tackle-eval-')))
}

/** Puts a fresh copy of the task's files in `folder`. */
export function fill(folder: string, { workspace, files }: Task): void {
  // By default a copied link is made to point at the original, which the trial could then change.
  if (workspace) cpSync(realpathSync(workspace), folder, { recursive: true, verbatimSymlinks: true })
  for (const [name, bytes] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), bytes, { mode: bytes.toString('latin1', 0, 2) === '#!' ? 0o755 : 0o644 })
  }
}

/** The folder itself stays, since a session is opened by its working folder. */
export function empty(folder: string): void {
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 3 })
}
