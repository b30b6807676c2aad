import type { View } from '@tackle/host'
import { formatBytes } from '@tackle/text'
import type { SystemInfo } from './schema.ts'

export function gaugesView({ os, kernel, cpu, memory, filesystem, limits, issues }: SystemInfo): View {
  const gauges: Extract<View, { kind: 'gauges' }>['gauges'] = []
  const addBytes = (label: string, used: number, total: number) => {
    const percent = Math.round((100 * used) / total)
    if (total > 0) gauges.push({ label, percent, detail: `${formatBytes(used)} of ${formatBytes(total)}` })
  }
  if (cpu && cpu.usagePercent !== null) {
    const detail = `${cpu.logicalCount} logical, load ${cpu.loadAverage.one.toFixed(2)}`
    gauges.push({ label: 'CPU', percent: cpu.usagePercent, detail })
  }
  if (memory) {
    addBytes('Memory', memory.totalBytes - (memory.availableBytes ?? memory.freeBytes), memory.totalBytes)
    addBytes('Swap', memory.swapTotalBytes - memory.swapFreeBytes, memory.swapTotalBytes)
  }
  if (limits?.memoryMaxBytes && limits.memoryCurrentBytes !== null) {
    addBytes('Memory limit', limits.memoryCurrentBytes, limits.memoryMaxBytes)
  }
  if (filesystem) {
    // The percentage is a share of these two. The total also holds blocks that are reserved.
    const [used, available] = [filesystem.usedBytes, filesystem.availableBytes].map((bytes) =>
      formatBytes(Number(bytes)),
    )
    gauges.push({ label: 'Disk', percent: filesystem.usedPercent ?? 0, detail: `${used} used, ${available} available` })
  }

  const known = {
    System: os?.prettyName,
    Kernel: kernel && `${kernel.release} (${kernel.arch})`,
    Host: kernel?.hostname,
    Processor: cpu?.model,
    'CPU quota': limits?.cpuQuota && `${Number(limits.cpuQuota.toFixed(2))} CPUs`,
  }
  const facts = [
    ...Object.entries(known).flatMap(([label, value]) => (value ? [{ label, value }] : [])),
    ...issues.map(({ group, message }) => ({ label: `No ${group}`, value: message })),
  ]
  return { kind: 'gauges', gauges, facts }
}
