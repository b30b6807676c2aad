import { type Machine, readIfPresent, type Space } from './machine.ts'
import { parseMounts } from './mountinfo.ts'
import { percent } from './percent.ts'
import type { Group } from './schema.ts'

const MAX_MOUNTS = 50
/** Asking one of these can block for ever, when its server or its FUSE daemon has gone. */
const MAY_HANG = /^(?:nfs4?|cifs|smb3|smbfs|9p|ceph|lustre|afs|gpfs|beegfs|drvfs|virtiofs|vboxsf|fuse\..+|fuse)$/
/** Filesystems that hold data without a device under /dev. */
const DEVICELESS = ['zfs', 'overlay']
/** Read-only images, which are always full. */
const IMAGES = ['squashfs', 'erofs']

export async function collectFilesystem(machine: Machine, path: string): Promise<Group<'filesystem'>> {
  const mount = (await readMounts(machine)).findLast(({ point }) => `${path}/`.startsWith(point.replace(/\/?$/, '/')))
  return { path, ...figuresOf(await measure(machine, path, mount?.type ?? '')) }
}

/** One entry for each real filesystem. `onFailure` hears of those that cannot be measured. */
export async function collectMounts(
  machine: Machine,
  onFailure: (path: string, error: unknown) => void,
): Promise<Group<'mounts'>> {
  // A later mount hides an earlier one at the same place.
  const visible = new Map((await readMounts(machine)).map((mount) => [mount.point, mount]))
  const real = [...visible.values()]
    .filter(({ type, source }) => source.startsWith('/dev/') || DEVICELESS.includes(type) || MAY_HANG.test(type))
    .filter(({ type, point }) => !IMAGES.includes(type) && !/^\/(?:proc|sys|dev)(?:\/|$)/.test(point))
    .sort((a, b) => a.point.length - b.point.length)
  // Of a filesystem's bind mounts, the one with the shortest path stands for it.
  const distinct = real.filter((mount) => real.find(({ device }) => device === mount.device) === mount)
  const measured = distinct.slice(0, MAX_MOUNTS).map(async ({ point: path, type }) => {
    try {
      const space = await measure(machine, path, type)
      return space.blocks > 0n ? [{ path, type, ...figuresOf(space) }] : []
    } catch (error) {
      onFailure(path, error)
      return []
    }
  })
  return (await Promise.all(measured)).flat()
}

async function readMounts(machine: Machine) {
  return parseMounts((await readIfPresent(machine, '/proc/self/mountinfo')) ?? '').filter(({ point }) => point)
}

function measure(machine: Machine, path: string, type: string): Promise<Space> {
  return MAY_HANG.test(type) ? machine.statfsApart(path) : machine.statfs(path)
}

function figuresOf({ bsize, blocks, bfree, bavail }: Space) {
  const used = blocks - bfree
  return {
    totalBytes: String(blocks * bsize),
    usedBytes: String(used * bsize),
    availableBytes: String(bavail * bsize),
    // As in df, the blocks reserved for root count as neither used nor available.
    usedPercent: percent(used, used + bavail),
  }
}
