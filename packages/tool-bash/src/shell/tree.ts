import { execFile, execFileSync, spawn } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { systemEnvironment, TAG_VARIABLE } from './environment.ts'

// Together these stay within the two seconds that the host gives a cancelled tool.
const TERM_GRACE_MS = 900
const KILL_WAIT_MS = 400
const LOOK_AGAIN_MS = 5
const SURVIVORS_CHECK_MS = 5000

/** Waits for the harness's end of its stdin to close, which happens however the harness dies. */
const WATCHDOG = `
read -r line
kill -KILL "-$1"
for pass in 1 2 3; do
  for file in $(grep -ls "$2" /proc/[0-9]*/environ; grep -ls ") . [0-9]* [0-9]* $1 " /proc/[0-9]*/stat); do
    file=\${file#/proc/}
    kill -KILL "\${file%/*}"
  done
done
rm -rf "$3"
`

interface ProcessInfo {
  pid: number
  parent: number
  /** The leader of its session on Linux, else of its process group. */
  leader: number
}

/** A shell and all that it has started, including what has left its process group or lost its parent. */
export class ProcessTree {
  private readonly root: number
  private readonly tag: string
  private readonly isWrapped: boolean
  private readonly dismissWatchdog: (() => void) | undefined
  private members = new Set<number>()
  /** The ids of all processes that ran when the latest command began. */
  private earlier: string[] = []
  /** A stop has spared processes, which may still run. */
  hasSurvivors = false

  /** `folder` is removed if the harness dies. */
  constructor(root: number, options: { token: string; folder: string; isWrapped: boolean }) {
    this.root = root
    this.tag = `${TAG_VARIABLE}=${options.token}`
    this.isWrapped = options.isWrapped
    if (process.platform === 'win32') return
    const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'tackle-watchdog', String(root), this.tag, options.folder], {
      cwd: '/',
      env: systemEnvironment(),
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    watchdog.on('error', (error) => process.emitWarning(`The shell's watchdog did not start: ${error.message}`)).unref()
    this.dismissWatchdog = () => watchdog.kill('SIGKILL')
  }

  /** Has `stop` spare what runs now, but for the shell, and what that starts. In a wrapper, all ends with the shell. */
  spareRunning(): void {
    if (process.platform === 'linux' && !this.isWrapped) this.earlier = readdirSync('/proc')
  }

  spareNothing(): void {
    this.earlier = []
  }

  /** Resolves once the spared have ended by themselves, after which the ids that name this tree may be another's. */
  async outliveSurvivors(): Promise<void> {
    while (this.hasSurvivors && this.find().length > 0) await sleep(SURVIVORS_CHECK_MS, undefined, { ref: false })
  }

  /** Sends TERM, then KILL, and waits until all are gone. Gives the last signal that it needed. */
  async stop(isRootAlive: boolean): Promise<NodeJS.Signals> {
    if (process.platform === 'win32') {
      // Windows has no TERM, and reuses the id of a process that has ended.
      if (isRootAlive) await taskkill(this.root)
      return 'SIGKILL'
    }
    // A wrapper that died would take its processes with it, before they had cleaned up.
    const asked = this.findUnspared().filter((pid) => !(this.isWrapped && pid === this.root))
    send(asked, 'SIGTERM')
    const hasObeyed = asked.length === 0 || (await this.untilGone(TERM_GRACE_MS))
    await this.untilGone(KILL_WAIT_MS, 'SIGKILL')
    this.hasSurvivors = this.earlier.length > 0 && this.members.size > 0
    if (!this.hasSurvivors) this.dismissWatchdog?.()
    return hasObeyed ? 'SIGTERM' : 'SIGKILL'
  }

  private async untilGone(limitMs: number, signal?: NodeJS.Signals): Promise<boolean> {
    const deadline = performance.now() + limitMs
    for (let pause = LOOK_AGAIN_MS; ; pause *= 1.5) {
      const alive = this.findUnspared()
      if (alive.length === 0) return true
      if (signal) send(alive, signal)
      const left = deadline - performance.now()
      if (left <= 0) return false
      await sleep(Math.min(pause, left))
    }
  }

  private findUnspared(): number[] {
    const spared = new Set<number>()
    return this.find().flatMap(({ pid, parent }) => {
      if (pid === this.root || !(spared.has(parent) || this.earlier.includes(String(pid)))) return pid
      spared.add(pid)
      return []
    })
  }

  /** Parents come before their children, so that no shell sees its child die and goes on to its next command. */
  private find(): ProcessInfo[] {
    const all = process.platform === 'linux' ? listFromProc() : listFromPs()
    const isMember = ({ pid, leader }: ProcessInfo) =>
      leader === this.root || this.members.has(pid) || readProc(pid, 'environ').includes(this.tag)
    const known = new Set(all.filter(isMember).map(({ pid }) => pid))
    const found = new Set(all.filter(({ pid, parent }) => known.has(pid) && !known.has(parent)))
    for (const member of found) {
      for (const child of all) if (child.parent === member.pid) found.add(child)
    }
    this.members = new Set([...found].map(({ pid }) => pid))
    return [...found]
  }
}

function listFromProc(): ProcessInfo[] {
  return readdirSync('/proc').flatMap((name) => {
    const stat = /^\d+$/.test(name) ? readProc(Number(name), 'stat') : ''
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    return !state || state === 'Z' ? [] : { pid: Number(name), parent: Number(parent), leader: Number(session) }
  })
}

function listFromPs(): ProcessInfo[] {
  const table = execFileSync('ps', ['-axo', 'pid=,ppid=,pgid=,stat='], { encoding: 'utf8', env: systemEnvironment() })
  return table.split('\n').flatMap((line) => {
    const [pid, parent, group, state] = line.trim().split(/\s+/)
    return !state || state.startsWith('Z') ? [] : { pid: Number(pid), parent: Number(parent), leader: Number(group) }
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
  return new Promise((done) => execFile(program, ['/T', '/F', '/PID', String(pid)], { windowsHide: true }, done))
}
