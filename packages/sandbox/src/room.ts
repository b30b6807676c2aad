import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { isolation, tryOut } from './bubblewrap.ts'
import { findProgram } from './paths.ts'

/** Tells its process id, and cleans up when its stdin closes, which happens however the harness ends. */
const KEEPER = `
echo $$
read -r line
[ -e "$2" ] && rm -f "$2" && rmdir "\${2%/*}"
chmod -R u+rwX "$1"
rm -rf "$1"
`

export interface RoomOptions {
  bwrap: string
  workspace: string
  network: boolean
  warn(text: string): void
}

/** What the sandboxes of one session share: a home, a /tmp, and a loopback on which the shell reaches its jobs. */
export class Room {
  readonly home: string
  readonly tmp: string
  /** This room's marker in a `.git` that only holds the place. */
  readonly marker: string
  /** The start of the command line for a sandbox in this room. */
  readonly starter: Promise<[string, ...string[]]>
  private readonly keeper: ChildProcess
  private readonly gone: Promise<unknown>
  private readonly stays: Promise<void>[] = []

  constructor(options: RoomOptions) {
    const folder = mkdtempSync(join(tmpdir(), 'tackle-sandbox-'))
    this.home = join(folder, 'home')
    this.tmp = join(folder, 'tmp')
    this.marker = join(options.workspace, '.git', basename(folder))
    for (const path of [this.home, this.tmp]) mkdirSync(path)

    const script = ['-c', KEEPER, 'tackle-keeper', folder, this.marker]
    const ownNetwork = ['--unshare-user', '--unshare-net', '--dev-bind', '/', '/', '/bin/sh', ...script]
    const keeper = spawn(options.network ? '/bin/sh' : options.bwrap, options.network ? script : ownNetwork, {
      cwd: '/',
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    this.keeper = keeper
    this.gone = once(keeper, 'close').catch(() => {})
    keeper.stdin.on('error', () => {})
    const pid = Promise.race([once(keeper.stdout, 'data'), this.gone]).then((said) => Number.parseInt(String(said), 10))
    this.starter = pid.then((id) => {
      keeper.unref()
      // Not unref: `close` would wait for the pipe's end, and Node could exit in that wait.
      keeper.stdout.destroy()
      return starterFor(id, options)
    })
  }

  /** Its process id may be another process's once it has ended. */
  get isKept(): boolean {
    return this.keeper.exitCode === null && this.keeper.signalCode === null
  }

  /** Keeps the room until the function that it gives is called. */
  enter(): () => void {
    let leave = () => {}
    this.stays.push(new Promise((resolve) => (leave = resolve)))
    return leave
  }

  async close(): Promise<void> {
    await Promise.all([this.starter, ...this.stays])
    this.keeper.ref()
    this.keeper.stdin?.end()
    await this.gone
  }
}

async function starterFor(keeper: number, options: RoomOptions): Promise<[string, ...string[]]> {
  const { bwrap, workspace, network, warn } = options
  if (network) return [bwrap, ...isolation(true)]
  const nsenter = findProgram('nsenter', workspace)
  const joined = ['--target', String(keeper), '--user', '--net', '--preserve-credentials', bwrap]
  const failure = nsenter ? await tryOut([nsenter, ...joined], true) : 'nsenter, of util-linux, is not installed'
  if (nsenter && !failure) return [nsenter, ...joined, ...isolation(true)]
  warn(`The sandboxed shell cannot reach its background jobs on localhost: ${failure}`)
  return [bwrap, ...isolation(false)]
}
