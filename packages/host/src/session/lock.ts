import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { basename, join } from 'node:path'
import { codeOf } from '@tackle/plumbing'

/**
 * Takes the session's lock and returns its release. Each claimant writes a file of its own and then looks for others,
 * so two that start at once cannot both win, even over a dead owner's claim.
 */
export function lockSession(folder: string): () => void {
  const machine = encodeURIComponent(hostname())
  const mine = `lock.${process.pid}.${startTimeOf(process.pid) ?? 'unknown'}.${machine}`
  const inUse = (owner: string) =>
    new Error(
      `The session ${basename(folder)} is in use by ${owner}. Close it there (an open browser tab holds it too), or start a new session.`,
    )
  try {
    writeFileSync(join(folder, mine), '', { flag: 'wx', mode: 0o600 })
  } catch (error) {
    throw codeOf(error) === 'EEXIST' ? inUse('this process') : error
  }
  const release = () => rmSync(join(folder, mine), { force: true })

  for (const name of readdirSync(folder)) {
    const [, pid, startTime, owner] = /^lock\.(\d+)\.(\w+)\.(.*)$/.exec(name) ?? []
    if (pid === undefined || name === mine) continue
    if (owner === machine && !isAlive(Number(pid), startTime)) {
      rmSync(join(folder, name), { force: true })
      continue
    }
    release()
    throw inUse(owner === machine ? `process ${pid}` : `${owner} (if that has ended, delete ${join(folder, name)})`)
  }
  return release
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
    return fields[0] === 'Z' ? undefined : fields[19]
  } catch {
    return undefined
  }
}
