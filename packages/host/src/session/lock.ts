import { basename } from 'node:path'
import { tryLock } from '@tackle/plumbing'

/** Takes the session's lock and returns its release. */
export function lockSession(folder: string): () => void {
  const lock = tryLock(folder)
  if ('release' in lock) return lock.release
  const advice = 'Close it there (an open browser tab holds it too), or start a new session.'
  throw new Error(`The session ${basename(folder)} is in use by ${lock.owner}. ${advice}`)
}
