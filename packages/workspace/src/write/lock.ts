import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { codeOf, makePrivateFolder } from '@tackle/plumbing'

const RETRY_MS = 5
/** No write takes this long, so an older lock was left behind, even if its process id is in use again. */
const ABANDONED_MS = 60_000
/** An empty lock is a claim in the making, or one that a full disk or a kill has cut short. */
const UNFINISHED_MS = 1000

let queue: Promise<unknown> = Promise.resolve()

/**
 * Runs `work` alone among the writes of this process, and of every process that shares the home folder. Writes are
 * brief, and one lock for all of them needs no ordering and covers hard links too.
 */
export function exclusively<T>(home: string, work: () => T | Promise<T>): Promise<T> {
  const result = queue.then(async () => {
    const release = await lock(home)
    try {
      return await work()
    } finally {
      release()
    }
  })
  queue = result.catch(() => {})
  return result
}

async function lock(home: string): Promise<() => void> {
  const file = join(home, 'write.lock')
  const release = () => rmSync(file, { force: true })
  try {
    makePrivateFolder(home)
    while (!claim(file)) {
      if (isAbandoned(file)) release()
      else await setTimeout(RETRY_MS)
    }
    return release
  } catch {
    // With no home to lock in, the check just before each write still catches another process's change.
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
