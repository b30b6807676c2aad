import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { realPathOf } from './paths.ts'

/** The parts of a repository that name programs for git to run, later and outside the sandbox. */
export function guardRepository(git: string): string[] {
  const stats = lstatSync(git, { throwIfNoEntry: false })
  if (!stats) return []
  // A file that points to a worktree's repository, or a folder that is not to become a repository.
  if (!stats.isSymbolicLink() && !existsSync(join(git, 'HEAD'))) return [git]

  const real = realPathOf(git)
  const [hooks, config] = [join(real, 'hooks'), join(real, 'config')]
  try {
    // Only what exists can be made read-only. Empty, these mean the same to git as missing.
    if (!lstatSync(hooks, { throwIfNoEntry: false })) mkdirSync(hooks)
    if (!lstatSync(config, { throwIfNoEntry: false })) writeFileSync(config, '', { flag: 'wx' })
  } catch {
    return [real]
  }
  const parts = [hooks, config]
  const targets = parts.map(realPathOf)
  // A symlink can be replaced unless the folder that holds it is read-only.
  return targets.every((target, index) => target === parts[index]) ? parts : [real, ...targets]
}

/**
 * Keeps a command from making a repository, hooks and all, in a workspace that has none: it gets a `.git` that is no
 * repository, and is read-only like any such. Each user of it leaves a marker there, and the last to go removes it.
 */
export function holdPlaceOfRepository(git: string, marker: string): void {
  const stats = lstatSync(git, { throwIfNoEntry: false })
  if (stats && (!stats.isDirectory() || existsSync(join(git, 'HEAD')))) return
  try {
    mkdirSync(git, { recursive: true })
    writeFileSync(marker, '')
  } catch (error) {
    // On a read-only file system no command can make one either.
    if (!(error instanceof Error && 'code' in error && error.code === 'EROFS')) throw error
  }
}
