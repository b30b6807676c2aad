import { once } from 'node:events'
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs'
import { Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { runProcess, type Subprocess, startProcess, systemEnvironment } from '@tackle/subprocess'
import { isolation, tryOut } from './bubblewrap.ts'
import { bytesOf } from './bytes.ts'
import { RELEASE_REPOSITORY } from './git.ts'
import { findProgram } from './paths.ts'

/** Holds the session's network namespace open, and tells its process id. */
const KEEPER = 'echo $$; read -r line'

const CLEAN_UP = `
marker=\${1##*/}
for link in "$1"/repository-*; do
  git=$(readlink "$link") && ( ${RELEASE_REPOSITORY} )
done
chmod -R u+rwX "$1"
rm -rf "$1"
`

interface SpaceOptions {
  bwrap: string
  workspace: string
  network: boolean
  warn(text: string): void
}

/** How a sandbox starts in a space: the command that enters its network, if any, and then bubblewrap. */
export interface Starter {
  enter: string[]
  bwrap: string[]
}

/** What the sandboxes of one session share: a home, a /tmp, and a loopback on which the shell reaches its jobs. */
export class SessionSpace {
  readonly home: string
  readonly tmp: string
  /** A folder that nobody may enter, to put in the place of a hidden one. */
  readonly locked: string
  /** The name of this session's marker in each repository that it guards. */
  readonly marker: string
  private readonly folder: string
  private readonly cleanUpArguments: string[]
  private readonly started: Promise<{ keeper: Subprocess; starter: Starter }>
  private readonly users: Promise<void>[] = []
  private readonly repositories = new Set<string>()
  private fileCount = 0

  constructor(options: SpaceOptions) {
    this.folder = mkdtempSync(join(tmpdir(), 'tackle-sandbox-'))
    this.home = join(this.folder, 'home')
    this.tmp = join(this.folder, 'tmp')
    this.locked = join(this.folder, 'locked')
    this.marker = basename(this.folder)
    for (const path of [this.home, this.tmp]) mkdirSync(path)
    mkdirSync(this.locked, { mode: 0 })
    this.cleanUpArguments = ['-c', CLEAN_UP, 'tackle-clean-up', this.folder]
    this.started = startKeeper(options, ['/bin/sh', ...this.cleanUpArguments])
  }

  async starter(): Promise<Starter> {
    const { keeper, starter } = await this.started
    // Its process id may be another process's by now.
    if (keeper.hasExited) throw new Error("the sandbox's keeper process has ended. Reload the preset.")
    return starter
  }

  /** Writes a file that no command can reach, and gives its path. */
  save(content: Buffer): string {
    const path = join(this.folder, `file-${++this.fileCount}`)
    writeFileSync(path, content)
    return path
  }

  /** Has this session's marker taken out of a repository at the end, however that comes. */
  releaseLater(git: string): void {
    if (this.repositories.has(git)) return
    this.repositories.add(git)
    symlinkSync(bytesOf(git), join(this.folder, `repository-${this.repositories.size}`))
  }

  /** Keeps the space until the function that it gives is called. */
  use(): () => void {
    let leave = () => {}
    this.users.push(new Promise((resolve) => (leave = resolve)))
    return leave
  }

  async close(): Promise<void> {
    const started = await this.started.catch(() => undefined)
    await Promise.all(this.users)
    await runProcess('/bin/sh', this.cleanUpArguments, { cwd: '/', env: systemEnvironment() })
    await started?.keeper.stop()
  }
}

async function startKeeper(options: SpaceOptions, cleanUp: string[]) {
  const ownNetwork = ['--unshare-user', '--unshare-net', '--dev-bind', '/', '/', '/bin/sh', '-c', KEEPER]
  const [file, args] = options.network ? ['/bin/sh', ['-c', KEEPER]] : [options.bwrap, ownNetwork]
  const keeper = await startProcess(file, args, { cwd: '/', env: systemEnvironment(), cleanUp })
  const { child } = keeper
  const said = await Promise.race([once(child.stdout, 'data'), keeper.exited])
  // An idle keeper must not keep the harness alive.
  child.unref()
  for (const stream of [child.stdin, child.stdout, child.stderr]) if (stream instanceof Socket) stream.unref()
  return { keeper, starter: await starterFor(Number.parseInt(String(said), 10), options) }
}

async function starterFor(keeper: number, options: SpaceOptions): Promise<Starter> {
  const { bwrap, workspace, network, warn } = options
  if (network) return { enter: [], bwrap: [bwrap, ...isolation(true)] }
  const nsenter = findProgram('nsenter', workspace)
  const joined = ['--target', String(keeper), '--user', '--net', '--preserve-credentials']
  const failure = nsenter ? await tryOut([nsenter, ...joined, bwrap], true) : 'nsenter, of util-linux, is not installed'
  if (nsenter && !failure) return { enter: [nsenter, ...joined], bwrap: [bwrap, ...isolation(true)] }
  warn(`The sandboxed shell cannot reach its background jobs on localhost: ${failure}`)
  return { enter: [], bwrap: [bwrap, ...isolation(false)] }
}
