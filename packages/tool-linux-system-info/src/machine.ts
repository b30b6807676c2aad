import type { BigIntStatsFs } from 'node:fs'
import { readFile, statfs } from 'node:fs/promises'
import { type CpuInfo, cpus } from 'node:os'
import { codeOf } from '@tackle/plumbing'

/** What the collector reads, so that a test can stand in for another machine. */
export interface Machine {
  readText(path: string): Promise<string>
  statfs(path: string): Promise<Pick<BigIntStatsFs, 'bsize' | 'blocks' | 'bfree' | 'bavail'>>
  cpus(): CpuInfo[]
}

export const thisMachine: Machine = {
  readText: (path) => readFile(path, 'utf8'),
  statfs: (path) => statfs(path, { bigint: true }),
  cpus,
}

/** Only a file that does not exist counts as absent: a permission error is still an error. */
export async function readIfPresent(machine: Machine, path: string): Promise<string | undefined> {
  try {
    return await machine.readText(path)
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
}
