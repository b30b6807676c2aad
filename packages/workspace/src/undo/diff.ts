import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '@tackle/plumbing'
import { decode, isBinary, unifiedDiff } from '@tackle/text'
import { pathWithin } from '../path-syntax.ts'
import { snapshot } from '../read/open.ts'
import { realPath } from '../real-path.ts'
import type { Workspace } from '../service.ts'
import { readEntries, recordedTurns, storedTurns, turnFolder, unlessMissing, writesByFile } from './store.ts'

/** Past this, the remaining files are only named. */
const MAX_CHARACTERS = 1_000_000

/**
 * What a session's file tools have changed, from each file's first saved copy to the file as it is now.
 * With a `turn`, what that turn changed. Turns that are undone count for nothing.
 */
export async function diffOfTurns(workspace: Workspace, sessionFolder: string, turn?: number): Promise<string> {
  const turns = turn === undefined ? recordedTurns(sessionFolder, 'undo') : [turn]
  const entries = turns.flatMap((each) => readEntries(turnFolder(sessionFolder, 'undo', each)))
  const folders = storedTurns(sessionFolder)
  const saved = (hash: string) => {
    for (const folder of folders) {
      const bytes = unlessMissing(() => readFileSync(join(folder, hash)))
      if (bytes) return bytes
    }
    return undefined
  }

  let diff = ''
  for (const [real, writes] of writesByFile(entries)) {
    const path = pathWithin(workspace.root, real) ?? real
    try {
      if (diff.length > MAX_CHARACTERS) throw new Error('the diff is too long')
      if (workspace.isProtected(real)) throw new Error('the file is protected')
      if (realPath(real) !== real) throw new Error('it has become a link')
      const now = () => snapshot(workspace.resolve(real, 'read'))?.bytes
      const [first, left] = [writes[0].before, writes.at(-1)?.after]
      const before = first ? saved(first.hash) : undefined
      if (first && !before) throw new Error('its saved copy is missing')
      const after = turn === undefined ? now() : left ? (saved(left) ?? now()) : undefined
      diff += await diffOfFile(path, [before, after], workspace.fallbackEncodings)
    } catch (error) {
      diff += `--- a/${path}\n+++ b/${path}\n\\ The change is not shown: ${messageOf(error)}\n`
    }
  }
  return diff
}

async function diffOfFile(path: string, sides: (Buffer | undefined)[], fallbacks: readonly string[]): Promise<string> {
  const [old, current] = sides
  if (old && current ? old.equals(current) : old === current) return ''
  if (sides.some((bytes) => bytes && isBinary(bytes))) throw new Error('the file is binary')
  const [before, after] = sides.map((bytes) => bytes && { path, text: decode(bytes, { fallbacks }).text })
  return unifiedDiff(before, after)
}
