import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { TAG_VARIABLE } from './environment.ts'
import { listProcesses, type ProcessInfo } from './process-table.ts'
import { startWatchdog } from './watchdog.ts'

// Together these stay within the two seconds that the host gives a cancelled tool.
const TERM_GRACE_MS = 900
const KILL_WAIT_MS = 400
const LOOK_AGAIN_MS = 5
const SURVIVORS_CHECK_MS = 5000

export interface StartOptions {
  cwd?: string | undefined
  /** Default: this process's. */
  env?: NodeJS.ProcessEnv | undefined
  /** The value of the tag variable, in letters and digits. Default: a random one. */
  id?: string
  /** The program takes all that it started with it when it dies, as a sandbox does. */
  isWrapper?: boolean
  /** A command for the watchdog to run, after it has ended the child of a process that died. */
  cleanUp?: readonly string[]
}

export interface Exit {
  exitCode: number | null
  signal: NodeJS.Signals | null
}

/** Starts a program with three pipes. Rejects if it cannot start. Call `stop` in the end, even if it has exited. */
export async function startProcess(
  file: string,
  args: readonly string[],
  options: StartOptions = {},
): Promise<Subprocess> {
  const { cwd, env = process.env, id = randomBytes(12).toString('hex') } = options
  const isWindows = process.platform === 'win32'
  // cross-spawn finds and quotes for npx.cmd and the like.
  const start = isWindows ? (await import('cross-spawn')).default.spawn : spawn
  // A session of its own has no controlling terminal, and marks what the child starts.
  const child = start(file, args, {
    cwd,
    env: { ...env, [TAG_VARIABLE]: id },
    detached: !isWindows,
    windowsHide: true,
  })
  if (child.pid === undefined) throw (await once(child, 'error'))[0]
  return new Subprocess(child, child.pid, { ...options, id })
}

/** A child and all that it has started, including what has left its process group or lost its parent. */
export class Subprocess {
  readonly child: ChildProcessWithoutNullStreams
  /** The end of the child itself. It never rejects. */
  readonly exited: Promise<Exit>
  /** A stop has spared processes, which may still run. */
  hasSurvivors = false
  private readonly root: number
  private readonly id: string
  private readonly isWrapper: boolean
  private readonly dismissWatchdog: () => void
  private members = new Set<number>()
  /** The ids of all processes that ran at the latest `spareRunning`. */
  private earlier = new Set<string>()

  constructor(child: ChildProcessWithoutNullStreams, pid: number, options: StartOptions & { id: string }) {
    this.child = child
    this.root = pid
    this.id = options.id
    this.isWrapper = options.isWrapper ?? false
    this.dismissWatchdog = startWatchdog(pid, options.id, options.cleanUp ?? [])
    const exit = () => ({ exitCode: child.exitCode, signal: child.signalCode })
    this.exited = once(child, 'exit').then(exit, exit)
    // A broken pipe shows as the exit that caused it.
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.on('error', () => {})
  }

  get hasExited(): boolean {
    return this.child.exitCode !== null || this.child.signalCode !== null
  }

  /**
   * Sends TERM, then KILL, and waits until all are gone. Gives the last signal that it needed.
   * `onSignalled` is called once they have been asked to end.
   */
  async stop(onSignalled?: () => void): Promise<NodeJS.Signals> {
    if (process.platform === 'win32') {
      // Windows has no TERM, and reuses the id of a process that has ended.
      if (!this.hasExited) await taskkill(this.root)
      onSignalled?.()
      return 'SIGKILL'
    }
    const alive = await this.findUnspared()
    // A wrapper that died would take its processes with it, before they had cleaned up.
    const asked = alive.filter((pid) => !(this.isWrapper && pid === this.root))
    send(asked, 'SIGTERM')
    onSignalled?.()
    const hasObeyed = asked.length === 0 || (await this.untilGone(TERM_GRACE_MS))
    if (alive.length > 0) await this.untilGone(KILL_WAIT_MS, 'SIGKILL')
    this.hasSurvivors = this.earlier.size > 0 && this.members.size > 0
    if (!this.hasSurvivors) this.dismissWatchdog()
    return hasObeyed ? 'SIGTERM' : 'SIGKILL'
  }

  /** Has `stop` spare what the child has started so far, and what that starts. Only on Linux, outside a wrapper. */
  spareRunning(): void {
    if (process.platform === 'linux' && !this.isWrapper) this.earlier = new Set(readdirSync('/proc'))
  }

  spareNothing(): void {
    this.earlier.clear()
  }

  /** Resolves once the spared have ended by themselves, after which their ids may be another's. */
  async outliveSurvivors(): Promise<void> {
    while (this.hasSurvivors && (await this.find()).length > 0) {
      await sleep(SURVIVORS_CHECK_MS, undefined, { ref: false })
    }
  }

  private async untilGone(limitMs: number, signal?: NodeJS.Signals): Promise<boolean> {
    const deadline = performance.now() + limitMs
    for (let pause = LOOK_AGAIN_MS; ; pause *= 1.5) {
      const alive = await this.findUnspared()
      if (alive.length === 0) return true
      if (signal) send(alive, signal)
      const left = deadline - performance.now()
      if (left <= 0) return false
      await sleep(Math.min(pause, left))
    }
  }

  private async findUnspared(): Promise<number[]> {
    const spared = new Set<number>()
    return (await this.find()).flatMap(({ pid, parent }) => {
      if (pid === this.root || !(spared.has(parent) || this.earlier.has(String(pid)))) return pid
      spared.add(pid)
      return []
    })
  }

  /** Parents come before their children, so that no shell sees its child die and goes on to its next command. */
  private async find(): Promise<ProcessInfo[]> {
    const all = await listProcesses()
    const isMember = ({ pid, leader, tag }: ProcessInfo) =>
      leader === this.root || tag === this.id || this.members.has(pid)
    const known = new Set(all.filter(isMember).map(({ pid }) => pid))
    const found = new Set(all.filter(({ pid, parent }) => known.has(pid) && !known.has(parent)))
    for (const member of found) {
      for (const child of all) if (child.parent === member.pid) found.add(child)
    }
    this.members = new Set([...found].map(({ pid }) => pid))
    return [...found]
  }
}

function send(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal)
    } catch {
      // It has ended, or is another user's.
    }
  }
}

function taskkill(pid: number): Promise<unknown> {
  const program = `${process.env.SystemRoot}\\System32\\taskkill.exe`
  const args = ['/T', '/F', '/PID', String(pid)]
  return new Promise((done) => execFile(program, args, { windowsHide: true }, done))
}
