import { posix } from 'node:path'
import { type Machine, readIfPresent } from './machine.ts'
import { parseMounts } from './mountinfo.ts'
import type { Group } from './schema.ts'

interface Hierarchy {
  version: 1 | 2
  /** The process's own group, then each ancestor that is mounted. */
  folders: string[]
}

const MEMORY_FILES = {
  1: { max: 'memory.limit_in_bytes', current: 'memory.usage_in_bytes' },
  2: { max: 'memory.max', current: 'memory.current' },
}

/** The limits that bind this process: the tightest of its own cgroup and those above it. */
export async function collectLimits(machine: Machine): Promise<Group<'limits'>> {
  const memberships = (await readIfPresent(machine, '/proc/self/cgroup')) ?? ''
  const mounts = (await readIfPresent(machine, '/proc/self/mountinfo')) ?? ''
  return {
    ...(await memoryLimit(machine, findHierarchy('memory', memberships, mounts))),
    cpuQuota: await cpuQuota(machine, findHierarchy('cpu', memberships, mounts)),
    cpuAffinityCount: countAllowedCpus((await readIfPresent(machine, '/proc/self/status')) ?? ''),
  }
}

/** The list reads like `0-3,8`. */
function countAllowedCpus(status: string): number | null {
  const ranges = /^Cpus_allowed_list:\s*(\S+)/m.exec(status)?.[1]?.split(',')
  const sizes = ranges?.map((range) => {
    const [first = 0, last = first] = range.split('-').map(Number)
    return last - first + 1
  })
  return sizes?.reduce((sum, size) => sum + size) ?? null
}

async function memoryLimit(machine: Machine, { version, folders }: Hierarchy) {
  const files = MEMORY_FILES[version]
  const limits = await Promise.all(folders.map((folder) => readIfPresent(machine, `${folder}/${files.max}`)))
  const amounts = limits.map(toAmount)
  const memoryMaxBytes = tightest(amounts)
  // Use is read where the limit is set, or the two could not be compared.
  const folder = folders[memoryMaxBytes === null ? 0 : amounts.indexOf(memoryMaxBytes)]
  const current = folder && (await readIfPresent(machine, `${folder}/${files.current}`))
  return { memoryMaxBytes, memoryCurrentBytes: toAmount(current) }
}

async function cpuQuota(machine: Machine, { version, folders }: Hierarchy): Promise<number | null> {
  const files = version === 2 ? ['cpu.max'] : ['cpu.cfs_quota_us', 'cpu.cfs_period_us']
  const quotaOf = async (folder: string) => {
    const texts = await Promise.all(files.map((file) => readIfPresent(machine, `${folder}/${file}`)))
    const [quota, period] = texts.join(' ').split(/\s+/).map(toAmount)
    return quota && period ? quota / period : null
  }
  return tightest(await Promise.all(folders.map(quotaOf)))
}

/** "No limit" is written as `max`, as -1, or as a number near 2^63. */
function toAmount(text: string | undefined): number | null {
  const amount = Number.parseInt(text ?? '', 10)
  return Number.isSafeInteger(amount) && amount >= 0 ? amount : null
}

function tightest(limits: (number | null)[]): number | null {
  const set = limits.filter((limit) => limit !== null)
  return set.length > 0 ? Math.min(...set) : null
}

function findHierarchy(controller: string, memberships: string, mountinfo: string): Hierarchy {
  const groups = [...memberships.matchAll(/^\d+:([^:]*):(.*)$/gm)].map(([, controllers = '', path = '']) => ({
    controllers,
    path,
  }))
  // On a hybrid system a controller that v1 holds is missing from v2.
  const v1 = groups.find(({ controllers }) => controllers.split(',').includes(controller))
  const group = v1 ?? groups.find(({ controllers }) => controllers === '')
  const version = v1 ? 1 : 2
  const mount = parseMounts(mountinfo).find(({ type, options }) =>
    v1 ? type === 'cgroup' && options.includes(controller) : type === 'cgroup2',
  )
  if (!group || !mount) return { version, folders: [] }

  // A container mounts only its own subtree, which may be named as the host sees it.
  const below = posix.relative(mount.root, group.path).split('/').filter(Boolean)
  const names = below[0] === '..' ? [] : below
  const ancestors = names.map((_, up) => posix.join(mount.point, ...names.slice(0, names.length - up)))
  return { version, folders: [...ancestors, mount.point] }
}
