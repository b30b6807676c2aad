import { formatBytes } from '@tackle/text'
import type { GroupName, SystemInfo } from './schema.ts'

/** The figures that people ask for, as sentences with units: a small model misreads byte counts. */
export function summarise({ os, kernel, cpu, memory, filesystem, limits }: Pick<SystemInfo, GroupName>): string {
  const sentences: string[] = []
  if (memory) {
    const available = memory.availableBytes ?? memory.freeBytes
    const [free, total, used] = [available, memory.totalBytes, memory.totalBytes - available].map((bytes) =>
      formatBytes(bytes),
    )
    sentences.push(`Memory (RAM): ${free} free, ${total} total, ${used} used.`)
    if (limits?.memoryMaxBytes && limits.memoryMaxBytes < memory.totalBytes) {
      sentences.push(`This process is limited to ${formatBytes(limits.memoryMaxBytes)} of memory.`)
    }
  }
  if (filesystem) {
    const [free, total] = [filesystem.availableBytes, filesystem.totalBytes].map((bytes) => formatBytes(Number(bytes)))
    sentences.push(`Disk space: ${free} free, ${total} total, ${Math.ceil(filesystem.usedPercent ?? 0)}% used.`)
  }
  if (cpu) {
    const busy = cpu.usagePercent === null ? '' : `, ${Math.round(cpu.usagePercent)}% busy`
    sentences.push(`CPU: ${cpu.logicalCount} logical core${cpu.logicalCount === 1 ? '' : 's'}${busy}.`)
  }
  if (os?.prettyName) sentences.push(`OS: ${os.prettyName}.`)
  if (kernel) {
    sentences.push(`Kernel: ${kernel.release}.`, `Architecture: ${kernel.arch}.`, `Hostname: ${kernel.hostname}.`)
    sentences.push(`Uptime: ${formatUptime(kernel.uptimeSeconds)}.`)
  }
  return sentences.join(' ')
}

function formatUptime(seconds: number): string {
  const hours = seconds / 3600
  if (hours < 2) return `${Math.round(seconds / 60)} minutes`
  return hours < 48 ? `${Math.round(hours)} hours` : `${Math.round(hours / 24)} days`
}
