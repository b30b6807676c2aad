import type { Agent } from '@tackle/host'
import { countLines, decode } from '@tackle/text'
import type { ResolvedPath } from '../boundary.ts'
import { type Snapshot, snapshot } from '../read/open.ts'
import { hashOf, lastSeen, noteSeen, shiftUnread } from '../seen.ts'
import type { WorkspaceParts } from '../service.ts'
import { journalOf } from '../undo/journal.ts'
import { exclusively } from './lock.ts'

/** Runs `work`, and records what it does to the files that are still as this turn wrote them. */
export async function amend<T>(
  { boundary, home }: WorkspaceParts,
  paths: readonly string[],
  agent: Agent,
  work: () => Promise<T>,
): Promise<T> {
  const written = paths.flatMap((given) => {
    const path = boundary.resolve(given, 'write', agent.session)
    const before = readable(path)
    return before && journalOf(agent, home).hasLeft(path.real, hashOf(before.bytes)) ? { path, before } : []
  })
  try {
    return await work()
  } finally {
    const warn = (text: string) => agent.warn(text)
    await exclusively(home, warn, () => {
      for (const { path, before } of written) adopt(path, before, agent, home)
    })
  }
}

function adopt(path: ResolvedPath, before: Snapshot, agent: Agent, home: string): void {
  const after = readable(path)?.bytes
  if (!after || after.equals(before.bytes)) return
  journalOf(agent, home).save([{ path, before, after, folders: [] }])
  const seen = lastSeen(agent.session, path.real)
  if (seen?.hash !== hashOf(before.bytes)) return
  const linesIn = (bytes: Buffer) => countLines(decode(bytes, { encoding: seen.encoding }).text)
  const unread = shiftUnread(seen.unread, linesIn(after) - linesIn(before.bytes))
  // A formatter may have converted the file.
  const { encoding } = decode(after, { preferred: seen.encoding })
  const kept = seen.isOverride ? seen.encoding : encoding
  noteSeen(agent.session, path.real, { ...seen, hash: hashOf(after), encoding: kept, unread })
}

/** Whatever is no longer a file that can be changed is not adopted, and undo then reports it. */
function readable(path: ResolvedPath): Snapshot | undefined {
  try {
    return snapshot(path)
  } catch {
    return undefined
  }
}
