import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { codeOf, makePrivateFolder } from '@tackle/plumbing'
import { explainFailure } from '../failures.ts'

const RETRY_MS = 5
/** No write takes this long, so an older lock was left behind, even if its process id is in use again. */
const ABANDONED_MS = 60_000
/** An empty lock is a claim in the making, or one that a full disk or a kill has cut short. */
const UNFINISHED_MS = 1000

let queue: Promise<unknown> = Promise.resolve()

/**
 * Runs `work` alone among the writes of this process, and of every process that shares the home folder. Writes are
 * brief, and one lock for all of them needs no ordering and covers hard links too. `warn` is told if there is no lock to be had.
 */
export function exclusively<T>(home: string, warn: (text: string) => void, work: () => T | Promise<T>): Promise<T> {
  const result = queue.then(async () => {
    const release = await lock(home, warn)
    try {
      return await work()
    } finally {
      release()
    }
  })
  queue = result.catch(() => {})
  return result
}

async function lock(home: string, warn: (text: string) => void): Promise<() => void> {
  const file = join(home, 'write.lock')
  const release = () => rmSync(file, { force: true })
  try {
    makePrivateFolder(home)
    while (!claim(file)) {
      if (isAbandoned(file)) release()
      else await setTimeout(RETRY_MS)
    }
    return release
  } catch (error) {
    // An undo must work on a full disk, and the check just before each write still catches another process's change.
    const { message } = explainFailure(error, 'take the lock', file)
    warn(`${message} This write does not wait for other tackle processes.`)
    return () => {}
  }
}

function claim(file: string): boolean {
  try {
    writeFileSync(file, String(process.pid), { flag: 'wx' })
    return true
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false
    throw error
  }
}

function isAbandoned(file: string): boolean {
  try {
    const pid = Number(readFileSync(file, 'utf8'))
    if (Math.abs(Date.now() - statSync(file).mtimeMs) > (pid > 0 ? ABANDONED_MS : UNFINISHED_MS)) return true
    if (pid > 0) process.kill(pid, 0)
    return pid === process.pid
  } catch (error) {
    return codeOf(error) === 'ESRCH'
  }
}
