import { execFile } from 'node:child_process'
import type { BigIntStatsFs } from 'node:fs'
import { readFile, statfs } from 'node:fs/promises'
import { type CpuInfo, cpus } from 'node:os'
import { codeOf } from '@tackle/plumbing'

export type Space = Pick<BigIntStatsFs, 'bsize' | 'blocks' | 'bfree' | 'bavail'>

const NETWORK_WAIT_MS = 3000

/** What the collector reads, so that a test can stand in for another machine. */
export interface Machine {
  readText(path: string): Promise<string>
  statfs(path: string): Promise<Space>
  /** As `statfs`, but it fails in a few seconds where that would hang. */
  statfsApart(path: string): Promise<Space>
  cpus(): CpuInfo[]
}

export const thisMachine: Machine = {
  readText: (path) => readFile(path, 'utf8'),
  statfs: (path) => statfs(path, { bigint: true }),
  statfsApart,
  cpus,
}

/** A child can be left behind. A thread of ours that is stuck in the kernel would keep this process from exiting. */
function statfsApart(path: string): Promise<Space> {
  return new Promise((resolve, reject) => {
    const child = execFile('stat', ['-f', '-c', '%S %b %f %a', '--', path], (error, stdout, stderr) => {
      clearTimeout(timer)
      if (error) return reject(new Error(stderr.trim() || error.message))
      const [bsize = 0n, blocks = 0n, bfree = 0n, bavail = 0n] = (stdout.match(/\d+/g) ?? []).map(BigInt)
      resolve({ bsize, blocks, bfree, bavail })
    })
    const timer = setTimeout(() => {
      child.kill('SIGKILL')
      for (const pipe of child.stdio) pipe?.destroy()
      child.unref()
      reject(new Error(`it did not answer within ${NETWORK_WAIT_MS / 1000} s`))
    }, NETWORK_WAIT_MS)
  })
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
