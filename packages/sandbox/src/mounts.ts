import { foldersBetween, isWithin, realPathOf, statOf } from './paths.ts'

export const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc', '/opt', '/nix/store']

/** What a sandbox has at one path, as bubblewrap's arguments. */
export interface Mount {
  path: string
  source?: string
  args: string[]
}

/** What a command can reach beside the system's folders. All paths are real. */
export interface Layout {
  workspace: string
  /** Folders of the session's own, by the path at which commands see them. */
  private: Map<string, string>
  readOnly: string[]
  hidden: string[]
  /** Paths in the workspace that must stay where they are, since their place is what guards them. */
  pinned: string[]
}

const bind = (path: string, source = path): Mount => ({ path, source, args: ['--bind', source, path] })
const readOnly = (path: string, source = path): Mount => ({ path, source, args: ['--ro-bind', source, path] })
const empty = (path: string): Mount => ({ path, args: ['--tmpfs', path] })

export function systemMounts(): Mount[] {
  const folders = SYSTEM_FOLDERS.flatMap((path) => {
    const stats = statOf(path)
    if (!stats) return []
    return stats.isSymbolicLink() ? { path, args: ['--symlink', realPathOf(path), path] } : readOnly(path)
  })
  const special = [
    { path: '/proc', args: ['--proc', '/proc'] },
    { path: '/dev', args: ['--dev', '/dev'] },
  ]
  // Root's own files in /proc/sys can be written without any capability.
  return [...folders, ...special, readOnly('/proc/sys'), empty('/run'), empty('/var/tmp')]
}

interface MountPlan {
  /** What pins and hides, outermost first. There may be thousands. */
  guards: Mount[]
  /** The arguments that build the sandbox's file system, with the guards that bubblewrap is to lay itself. */
  argumentsWith(guards: Mount[]): string[]
}

/** `lockedFolder` takes the place of each hidden folder. Were that empty instead, git would see its files as deleted. */
export function planMounts(layout: Layout, lockedFolder: string): MountPlan {
  const { workspace } = layout
  const isCovered = isUnder(layout.hidden)
  const hidden = layout.hidden.filter((path) => !isCovered(path))
  const readable = layout.readOnly.filter((path) => !isCovered(path))

  // A mount point can be neither renamed nor removed, so each folder on the way to a pinned path becomes one.
  const isLocked = isUnder(readable.filter((path) => isWithin(path, workspace)))
  const pins = layout.pinned
    .flatMap((path) => foldersBetween(workspace, path))
    .filter((path) => !isCovered(path) && !isLocked(path) && !readable.includes(path))
  // Nor may a command swap the way to a mount point in a private folder for a symlink, before the next start.
  const approaches = [...layout.private.keys()]
    .flatMap((folder) => [workspace, ...readable].flatMap((path) => foldersBetween(folder, path).slice(0, 1)))
    .filter((path) => ![workspace, ...readable].some((folder) => isWithin(path, folder)))

  const places = [
    ...systemMounts(),
    ...approaches.map(empty),
    ...[...layout.private].map(([path, source]) => bind(path, source)),
    bind(workspace),
    ...readable.map((path) => readOnly(path)),
  ]
  const masks = hidden.map((path) => readOnly(path, statOf(path)?.isDirectory() ? lockedFolder : '/dev/null'))
  return {
    guards: inOrder([...pins.map((path) => bind(path)), ...masks]),
    argumentsWith: (guards) => [...inOrder([...places, ...guards]).flatMap(({ args }) => args), '--remount-ro', '/'],
  }
}

/** Outermost first. Of two mounts at one path the later wins. */
function inOrder(mounts: Mount[]): Mount[] {
  const byPath = new Map(mounts.map((mount) => [mount.path, mount]))
  return [...byPath.values()].sort((a, b) => a.path.length - b.path.length)
}

function isUnder(folders: string[]): (path: string) => boolean {
  const set = new Set(folders)
  return (path) => foldersBetween('/', path).some((folder) => set.has(folder))
}
