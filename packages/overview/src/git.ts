import { dirname } from 'node:path'
import { isRepositoryTop } from '@tackle/plumbing'
import { asData } from './folder.ts'

/** The first request waits for this, so a slow repository is described by its branch alone. */
const TIMEOUT_MS = 3000
const STATUS = ['status', '--porcelain', '--branch', '--no-ahead-behind', '--no-renames', '--ignore-submodules']

/** The branch and whether the tree is dirty; nothing outside a repository, or without git. */
export async function describeRepository(folder: string, signal: AbortSignal): Promise<string | undefined> {
  if (!isInRepository(folder)) return undefined
  const git = (args: string[]) => runGit(folder, args, signal)
  const [branch, settings] = await Promise.all([
    git(['branch', '--show-current']),
    git(['config', '--list', '--show-scope', '--name-only']),
  ])
  if (branch === undefined) return undefined
  // To compare a file git runs its filter, and nobody has approved one that came with the folder.
  const isSafe = settings !== undefined && !/^(local|worktree)\tfilter\./m.test(settings)
  const status = isSafe ? await git(STATUS) : undefined
  const place = branch.trim() ? `on branch ${asData(branch.trim())}` : 'on no branch (detached HEAD)'
  if (status === undefined) return `Git: ${place}.`
  return `Git: ${place}, ${status.trim().includes('\n') ? 'dirty (uncommitted changes)' : 'clean'}.`
}

function isInRepository(folder: string): boolean {
  return isRepositoryTop(folder) || (dirname(folder) !== folder && isInRepository(dirname(folder)))
}

async function runGit(folder: string, args: string[], signal: AbortSignal): Promise<string | undefined> {
  const { execFile } = await import('node:child_process')
  const options = {
    signal,
    timeout: TIMEOUT_MS,
    // Not the folder: Windows would look there first for git itself.
    cwd: dirname(process.execPath),
    // The repository's config may name programs to run, and no transport is allowed to fetch with one.
    env: { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_ALLOW_PROTOCOL: '' },
    windowsHide: true,
  }
  return new Promise((resolve) => {
    const command = ['-C', folder, '-c', 'core.fsmonitor=', ...args]
    execFile('git', command, options, (error, stdout) => resolve(error ? undefined : stdout))
  })
}
