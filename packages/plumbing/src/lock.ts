import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { codeOf } from './errors.ts'

/** A claim's file is named lock.PID.START_TIME.MACHINE. */
const CLAIM = /^lock\.(\d+)\.(\w+)\.(.*)$/
/** In /proc/PID/stat, counted from the field after the program's name. */
const START_TIME_FIELD = 19

/** A lock that was taken, or a description of whoever has it. */
export type LockAttempt = { release(): void } | { owner: string }

/**
 * Locks a folder until the release or this process's end. Each claimant writes a file of its own and then looks for
 * others, so two that start at once cannot both win, even over a dead owner's claim.
 */
export function tryLock(folder: string): LockAttempt {
  const mine = `lock.${process.pid}.${startTimeOf(process.pid) ?? 'unknown'}.${thisMachine()}`
  try {
    writeFileSync(join(folder, mine), '', { flag: 'wx', mode: 0o600 })
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return { owner: 'this process' }
    throw error
  }
  const release = () => rmSync(join(folder, mine), { force: true })

  for (const name of claimsIn(folder).filter((claim) => claim !== mine)) {
    const owner = liveOwner(folder, name)
    if (owner) {
      release()
      return { owner }
    }
    rmSync(join(folder, name), { force: true })
  }
  return { release }
}

/** Who has a folder's lock, if anyone. It changes nothing. */
export function lockOwner(folder: string): string | undefined {
  try {
    return claimsIn(folder)
      .map((name) => liveOwner(folder, name))
      .find(Boolean)
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
}

function claimsIn(folder: string): string[] {
  return readdirSync(folder).filter((name) => CLAIM.test(name))
}

function liveOwner(folder: string, claim: string): string | undefined {
  const [, pid, startTime, machine] = CLAIM.exec(claim) ?? []
  if (machine !== thisMachine()) return `${machine} (if that has ended, delete ${join(folder, claim)})`
  return isAlive(Number(pid), startTime) ? `process ${pid}` : undefined
}

function thisMachine(): string {
  return encodeURIComponent(hostname())
}

function isAlive(pid: number, startTime: string | undefined): boolean {
  // The start time tells the owner from a later process that was given its id.
  if (startTime !== 'unknown') return startTimeOf(pid) === startTime
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

/** Undefined for a process that has ended, and on a system without /proc. */
function startTimeOf(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const [state] = fields
    return state === 'Z' ? undefined : fields[START_TIME_FIELD]
  } catch {
    return undefined
  }
}
