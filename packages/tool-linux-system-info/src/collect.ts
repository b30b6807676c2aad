import * as os from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@tackle/plumbing'
import { collectLimits } from './cgroup.ts'
import { collectFilesystem, collectMounts } from './disks.ts'
import { type Machine, readIfPresent, thisMachine } from './machine.ts'
import { percent } from './percent.ts'
import type { Group, GroupName, SystemInfo } from './schema.ts'
import { summarise } from './summary.ts'

const CPU_SAMPLE_MS = 150

/** Describes the machine, and the filesystem that holds `folder`. A group that fails is null; a cancel rejects. */
export async function collectSystemInfo(
  folder: string,
  signal?: AbortSignal,
  machine: Machine = thisMachine,
): Promise<SystemInfo> {
  signal?.throwIfAborted()
  const issues: SystemInfo['issues'] = []
  const attempt = async <T>(group: GroupName, collect: () => T | Promise<T>): Promise<T | null> => {
    try {
      return await collect()
    } catch (error) {
      issues.push({ group, message: messageOf(error) })
      return null
    } finally {
      signal?.throwIfAborted()
    }
  }
  const skipMount = (path: string, error: unknown) => {
    // Another user's mount is closed to us by design, which is no fault of the machine.
    if (/permission denied/i.test(messageOf(error))) return
    issues.push({ group: 'mounts', message: `${path} is left out: ${messageOf(error)}` })
  }
  const groups = {
    os: await attempt('os', () => collectOs(machine)),
    kernel: await attempt('kernel', collectKernel),
    cpu: await attempt('cpu', () => collectCpu(machine, signal)),
    memory: await attempt('memory', () => collectMemory(machine)),
    filesystem: await attempt('filesystem', () => collectFilesystem(machine, folder)),
    mounts: await attempt('mounts', () => collectMounts(machine, skipMount)),
    limits: await attempt('limits', () => collectLimits(machine)),
  }
  return { summary: summarise(groups), status: issues.length > 0 ? 'partial' : 'ok', issues, ...groups }
}

async function collectOs(machine: Machine): Promise<Group<'os'>> {
  const text = (await readIfPresent(machine, '/etc/os-release')) ?? (await machine.readText('/usr/lib/os-release'))
  const fields = new Map([...text.matchAll(/^[ \t]*(\w+)=(.*)$/gm)].map(([, key, value = '']) => [key, unquote(value)]))
  const field = (key: string) => fields.get(key) ?? null
  return { prettyName: field('PRETTY_NAME'), id: field('ID'), versionId: field('VERSION_ID') }
}

/** Reads a value by the shell's quoting rules, and expands nothing. */
function unquote(value: string): string {
  const [, single, double, bare = ''] = /^(?:'([^']*)'|"((?:\\.|[^"\\])*)"|((?:\\.|\S)*))/.exec(value) ?? []
  return single ?? double?.replace(/\\([$"\\`])/g, '$1') ?? bare.replace(/\\(.)/g, '$1')
}

function collectKernel(): Group<'kernel'> {
  return { release: os.release(), arch: os.machine(), hostname: os.hostname(), uptimeSeconds: os.uptime() }
}

async function collectCpu(machine: Machine, signal: AbortSignal | undefined): Promise<Group<'cpu'>> {
  const before = ticksOf(machine.cpus())
  await sleep(CPU_SAMPLE_MS, undefined, { signal })
  const cpus = machine.cpus()
  if (cpus.length === 0) throw new Error('The system lists no CPU; /proc may not be mounted.')
  const after = ticksOf(cpus)
  const [one = 0, five = 0, fifteen = 0] = os.loadavg()
  return {
    model: cpus[0]?.model || null,
    logicalCount: cpus.length,
    availableParallelism: os.availableParallelism(),
    loadAverage: { one, five, fifteen },
    usagePercent: percent(after.busy - before.busy, after.total - before.total),
  }
}

function ticksOf(cpus: os.CpuInfo[]): { busy: bigint; total: bigint } {
  const busy = cpus.reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0)
  const idle = cpus.reduce((sum, { times }) => sum + times.idle, 0)
  return { busy: BigInt(busy), total: BigInt(busy + idle) }
}

async function collectMemory(machine: Machine): Promise<Group<'memory'>> {
  const lines = (await machine.readText('/proc/meminfo')).matchAll(/^(\w+):\s+(\d+) kB$/gm)
  const fields = new Map([...lines].map(([, name, kB]) => [name, Number(kB) * 1024]))
  const required = (name: string) => {
    const bytes = fields.get(name)
    if (bytes === undefined) throw new Error(`/proc/meminfo has no ${name}.`)
    return bytes
  }
  return {
    totalBytes: required('MemTotal'),
    freeBytes: required('MemFree'),
    // Old kernels lack MemAvailable; an estimate of our own would mislead.
    availableBytes: fields.get('MemAvailable') ?? null,
    swapTotalBytes: required('SwapTotal'),
    swapFreeBytes: required('SwapFree'),
  }
}
