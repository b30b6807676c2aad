import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { promisify } from 'node:util'
import { systemEnvironment, TAG_VARIABLE } from './environment.ts'

/** Reading /proc is fastest when synchronous, so it pauses this often for other work. */
const PROCESSES_PER_TURN = 128
const TAG = new RegExp(`${TAG_VARIABLE}=(\\w+)`)

export interface ProcessInfo {
  pid: number
  parent: number
  /** The leader of its session on Linux, else of its process group. */
  leader: number
  /** The value of its tag variable, on Linux. */
  tag?: string | undefined
}

let latest: Promise<unknown> = Promise.resolve()
let upcoming: Promise<ProcessInfo[]> | undefined

/** The live processes, as read after this call. Callers share a reading, so 100 stops cost about as much as one. */
export function listProcesses(): Promise<ProcessInfo[]> {
  if (upcoming) return upcoming
  upcoming = latest.then(async () => {
    await nextTurn()
    upcoming = undefined
    return process.platform === 'linux' ? listFromProc() : listFromPs()
  })
  latest = upcoming.catch(() => {})
  return upcoming
}

async function listFromProc(): Promise<ProcessInfo[]> {
  const found: ProcessInfo[] = []
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger)
  for (const [index, pid] of pids.entries()) {
    if ((index + 1) % PROCESSES_PER_TURN === 0) await nextTurn()
    const stat = readProc(pid, 'stat')
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    if (!state || state === 'Z') continue
    const tag = TAG.exec(readProc(pid, 'environ'))?.[1]
    found.push({ pid, parent: Number(parent), leader: Number(session), tag })
  }
  return found
}

async function listFromPs(): Promise<ProcessInfo[]> {
  const columns = 'pid=,ppid=,pgid=,stat='
  const { stdout } = await promisify(execFile)('ps', ['-axo', columns], { env: systemEnvironment() })
  return stdout.split('\n').flatMap((line) => {
    const [pid, parent, group, state] = line.trim().split(/\s+/)
    if (!state || state.startsWith('Z')) return []
    return { pid: Number(pid), parent: Number(parent), leader: Number(group) }
  })
}

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1')
  } catch {
    // It has ended, or is another user's.
    return ''
  }
}
