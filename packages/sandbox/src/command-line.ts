import { bytesOf } from './bytes.ts'
import { type Layout, type Mount, planMounts } from './mounts.ts'
import { findProgram } from './paths.ts'
import type { SessionSpace, Starter } from './session-space.ts'

/** bubblewrap takes a time that grows with the square of its mounts, and fails near 3,000. */
const MAX_GUARDS_IN_BUBBLEWRAP = 200

/** Node passes only UTF-8 as an argument, so bubblewrap reads its mounts from a file. */
const WITH_FILE = 'exec "$@" 3<"$0"'
const MOUNT_TABLE = 'mount=$1; shift; "$mount" --no-mtab --no-canonicalize --all --fstab "$0" && exec "$@"'

/** The arguments with which /bin/sh builds the sandbox, up to the program to run in it. */
export function shellArguments(layout: Layout, space: SessionSpace, { enter, bwrap }: Starter): string[] {
  const { guards, argumentsWith } = planMounts(layout, space.locked)
  const isMany = guards.length > MAX_GUARDS_IN_BUBBLEWRAP
  const mounts = [...argumentsWith(isMany ? [] : guards), '--chdir', layout.workspace]
  const file = space.save(bytesOf(mounts.map((argument) => `${argument}\0`).join('')))
  const before = isMany ? mountFirst(guards, layout.workspace, space) : []
  // `mountFirst` runs as the root of a namespace, which the command is not to be.
  const user = isMany ? ['--uid', String(process.getuid?.()), '--gid', String(process.getgid?.())] : []
  return ['-c', WITH_FILE, file, ...enter, ...before, ...bwrap, ...user, '--args', '3', '--']
}

/** Has mount(8) lay the guards in a namespace of its own. bubblewrap's binds take them along, and lock them. */
function mountFirst(guards: Mount[], workspace: string, space: SessionSpace): string[] {
  const [unshare, mount] = ['unshare', 'mount'].map((name) => findProgram(name, workspace))
  if (!unshare || !mount) {
    throw new Error(`hiding ${guards.length} paths needs unshare and mount. Install util-linux, or deny whole folders.`)
  }
  const lines = guards.map(({ path, source = path }) => `${fstabField(source)} ${fstabField(path)} none rbind 0 0\n`)
  const table = space.save(bytesOf(lines.join('')))
  return [unshare, '--user', '--map-root-user', '--mount', '/bin/sh', '-c', MOUNT_TABLE, table, mount]
}

/** In a mount table, white space and backslashes are written in octal. */
function fstabField(path: string): string {
  return path.replace(/[ \t\n\\]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`)
}
