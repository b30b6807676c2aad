import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { codeOf } from '@tackle/plumbing'
import { bytesOf, pathFromBytes } from './bytes.ts'
import { isWithin, realPathOf, statOf } from './paths.ts'

/** Each session that relies on a placeholder in a repository leaves a marker in this folder of it. */
const MARKERS = 'tackle-sandbox'
/** As a `commondir`, it names the repository itself. */
const ITSELF = '.'

/** Takes `$marker` out of the repository `$git`. The last to go removes the placeholders. */
export const RELEASE_REPOSITORY = `
rm -f "$git/${MARKERS}/$marker" && rmdir "$git/${MARKERS}" || exit
[ "$(cat "$git/commondir")" = ${ITSELF} ] && rm -f "$git/commondir"
rmdir "$git"
`

/** The session for which placeholders are made. */
interface Holder {
  marker: string
  releaseLater(git: string): void
}

/** The parts of a repository that name programs for git to run, later and outside the sandbox. */
export function guardRepository(git: string, workspace: string, holder: Holder): string[] {
  const stats = statOf(git)
  const real = realPathOf(git)
  if (!stats || !isWithin(real, workspace)) return []
  // A file that points to a worktree's repository, or a folder that is not to become a repository.
  if (!statOf(real)?.isDirectory() || !statOf(join(real, 'HEAD'))) return [real]

  try {
    const parts = prepareParts(real, workspace, holder)
    const targets = parts.map(realPathOf)
    // A symlink can be replaced unless the folder that holds it is read-only.
    return targets.every((target, index) => target === parts[index]) ? parts : [real, ...targets]
  } catch {
    return [real]
  }
}

/** Keeps a command from making a repository, hooks and all, in a workspace that has none: it gets a `.git` that is none. */
export function holdPlaceOfRepository(git: string, holder: Holder): void {
  const stats = statOf(git)
  if (stats && (!stats.isDirectory() || statOf(join(git, 'HEAD')))) return
  try {
    leaveMarker(git, holder)
  } catch (error) {
    // On a read-only file system no command can make one either.
    if (codeOf(error) !== 'EROFS') throw error
  }
}

/** Only what exists can be made read-only, so each missing part is made, in a form that means the same to git. */
function prepareParts(git: string, workspace: string, holder: Holder): string[] {
  const ensure = (path: string, content = '') => {
    if (!statOf(path)) writeFileSync(bytesOf(path), content, { flag: 'wx' })
    return path
  }
  const hooks = join(git, 'hooks')
  if (!statOf(hooks)) mkdirSync(bytesOf(hooks))
  const config = ensure(join(git, 'config'))
  const parts = [hooks, config, leaveMarker(git, holder), ensure(join(git, 'commondir'), ITSELF)]

  const linked = join(git, 'worktrees')
  const names = statOf(linked)?.isDirectory() ? readdirSync(bytesOf(linked), { withFileTypes: true }) : []
  const worktrees = names.filter((entry) => entry.isDirectory()).map(({ name }) => join(linked, name))
  // A worktree that commands cannot see looks deleted to git, whose `gc` would then remove its records.
  parts.push(...worktrees.map((folder) => (isOfWorktreeIn(workspace, folder) ? join(folder, 'commondir') : folder)))
  if (statOf(realPathOf(config))?.isFile() && /worktreeConfig/i.test(readFileSync(bytesOf(config), 'latin1'))) {
    for (const folder of [git, ...worktrees]) parts.push(ensure(join(folder, 'config.worktree')))
  }
  return parts
}

function isOfWorktreeIn(workspace: string, folder: string): boolean {
  const pointer = join(folder, 'gitdir')
  if (!statOf(pointer)?.isFile()) return true
  return isWithin(resolve(folder, pathFromBytes(readFileSync(bytesOf(pointer))).trim()), workspace)
}

function leaveMarker(git: string, holder: Holder): string {
  const folder = join(git, MARKERS)
  if (statOf(folder)?.isSymbolicLink()) throw new Error(`${folder} is a symlink. Remove it.`)
  holder.releaseLater(git)
  mkdirSync(bytesOf(folder), { recursive: true })
  const marker = join(folder, holder.marker)
  if (!statOf(marker)) writeFileSync(bytesOf(marker), '', { flag: 'wx' })
  return folder
}
