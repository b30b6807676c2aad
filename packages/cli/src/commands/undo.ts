import { lockSession, openSessionStore, placesOf } from '@tackle/host/internal'
import { undoLastTurn } from '@tackle/workspace/undo'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print } from '../output.ts'

/** It loads no preset, so that it still works when the turn to undo has broken that. */
export async function undo(flags: Flags): Promise<number> {
  const { cwd, home } = placesOf(flags)
  const store = openSessionStore(flags)
  const id = flags.resume ?? store.latest()
  if (id === undefined) {
    print(`There is nothing to undo: ${cwd} has no sessions.`)
    return EXIT.done
  }
  const sessionFolder = store.folderOf(id)
  const release = lockSession(sessionFolder)
  try {
    const { text, isComplete } = await undoLastTurn({ sessionFolder, root: cwd, home })
    print(text)
    return isComplete ? EXIT.done : EXIT.failed
  } finally {
    release()
  }
}
