import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The folders from the root of the git repository down to `cwd`; outside a repository, `cwd` alone. */
export function projectFolders(cwd: string): string[] {
  const folders: string[] = []
  for (let folder = cwd; folder !== folders[0]; folder = dirname(folder)) {
    folders.unshift(folder)
    if (isRepositoryTop(folder)) return folders
  }
  return [cwd]
}

/** While a sandbox is open in a folder that has no repository, that has a `.git` with nothing but the sandbox's mark. */
export function isRepositoryTop(folder: string): boolean {
  const has = (name: string) => existsSync(join(folder, '.git', name))
  return has('') && (has('HEAD') || !has('tackle-sandbox'))
}
