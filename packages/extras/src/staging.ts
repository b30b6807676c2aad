import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { makePrivateFolder } from '@tackle/plumbing'

const PREFIX = '.staging-'
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000

/** Lends `work` an empty folder inside `parent`, and removes whatever is left of it afterwards. */
export async function withStagingFolder<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  makePrivateFolder(parent)
  for (const name of readdirSync(parent).filter((name) => name.startsWith(PREFIX))) {
    const leftover = statSync(join(parent, name), { throwIfNoEntry: false })
    if (leftover && Date.now() - leftover.mtimeMs > ABANDONED_AFTER_MS) remove(join(parent, name))
  }
  const folder = mkdtempSync(join(parent, PREFIX))
  try {
    return await work(folder)
  } finally {
    remove(folder)
  }
}

/** Puts `staged` in the place of `target`, then runs `confirm`. If either fails, the old `target` is back. */
export function replaceFolder(target: string, staged: string, confirm?: () => Promise<void>): Promise<void> {
  return withStagingFolder(dirname(target), async (aside) => {
    const old = join(aside, 'old')
    if (existsSync(target)) renameSync(target, old)
    try {
      renameSync(staged, target)
      await confirm?.()
    } catch (error) {
      remove(target)
      if (existsSync(old)) renameSync(old, target)
      throw error
    }
  })
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}
