import { lstatSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname } from 'node:path'
import { foldersBetween, isWithin, realPathOf } from './paths.ts'

/** Where commands find their private home: at the user's own path, unless that is the root. */
export function homeFolder(): string {
  const home = realPathOf(homedir())
  return home === '/' ? '/home/sandbox' : home
}

/** Why a workspace cannot be the one writable folder, if it cannot. */
export function whyUnfit(workspace: string, tackleHome: string): string | undefined {
  const held = [
    { path: homeFolder(), name: 'the home folder' },
    { path: realPathOf(tmpdir()), name: 'the temporary folder' },
    { path: '/tmp', name: 'the temporary folder' },
  ].find(({ path }) => isWithin(path, workspace))
  const fix = "Start in a project's folder, or name one with --cwd."
  if (held)
    return `the workspace ${workspace} holds ${held.name} (${held.path}), which the sandbox keeps private. ${fix}`
  return workspace === tackleHome ? `the workspace is $TACKLE_HOME, which the sandbox hides. ${fix}` : undefined
}

/** A symlink in the workspace on the way to `path`. No mount can keep a command from pointing it elsewhere. */
export function findMovableLink(path: string, workspace: string): string | undefined {
  return [...foldersBetween('/', path), path].find(
    (step) =>
      lstatSync(step, { throwIfNoEntry: false })?.isSymbolicLink() && isWithin(realPathOf(dirname(step)), workspace),
  )
}
