import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The folders from the root of the git repository down to `cwd`; outside a repository, `cwd` alone. */
export function projectFolders(cwd: string): string[] {
  const folders: string[] = []
  for (let folder = cwd; folder !== folders[0]; folder = dirname(folder)) {
    folders.unshift(folder)
    if (existsSync(join(folder, '.git'))) return folders
  }
  return [cwd]
}
