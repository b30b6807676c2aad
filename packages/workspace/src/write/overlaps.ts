import { dirname } from 'node:path'
import type { Step } from './plan.ts'

/** Finds two steps that are one on disk: hard links to one file, or a file where the other needs a folder. */
export class Overlaps {
  private readonly byInode = new Map<string, Step>()
  private readonly byFile = new Map<string, Step>()
  private readonly byFolder = new Map<string, Step>()

  /** Gives the earlier step that this one overlaps, if there is one. */
  add(step: Step): Step | undefined {
    const stats = step.before?.stats
    const inode = stats && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : undefined
    // Windows ignores case.
    const key = process.platform === 'win32' ? step.path.real.toLowerCase() : step.path.real
    let rival = (inode ? this.byInode.get(inode) : undefined) ?? this.byFile.get(key) ?? this.byFolder.get(key)
    for (let folder = dirname(key); folder !== dirname(folder); folder = dirname(folder)) {
      rival ??= this.byFile.get(folder)
      this.byFolder.set(folder, step)
    }
    this.byFile.set(key, step)
    if (inode) this.byInode.set(inode, step)
    return rival
  }
}
