import { lockSession, openSessionStore, placesOf } from '@tackle/host/internal'
import { markInLog, type Revert, revertTurn } from '@tackle/workspace/undo'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print } from '../output.ts'

type UndoFlags = Flags & { turn?: number }

export const undo = (flags: UndoFlags) => revert(flags, { direction: 'undo', turn: flags.turn })
export const redo = (flags: UndoFlags) => revert(flags, { direction: 'redo', turn: flags.turn })

/** It loads no preset, so that it still works when the turn to undo has broken that. */
async function revert(flags: Flags, wanted: Revert): Promise<number> {
  const { cwd, home } = placesOf(flags)
  const store = openSessionStore(flags)
  const id = flags.resume ?? store.latest()
  if (id === undefined) {
    print(`There is nothing to ${wanted.direction}: ${cwd} has no sessions.`)
    return EXIT.done
  }
  const sessionFolder = store.folderOf(id)
  const release = lockSession(sessionFolder)
  const report = await revertTurn({ sessionFolder, root: cwd, home }, wanted).finally(release)
  print(report.text)
  // The files are restored even where the log is damaged, or another process has taken it meanwhile.
  if (report.mark) await store.amend(id, (session) => markInLog(session, report)).catch(() => {})
  return report.isComplete ? EXIT.done : EXIT.failed
}
