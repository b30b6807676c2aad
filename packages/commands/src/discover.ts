import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { projectFolders } from '@tackle/plumbing'
import type { Workspace } from '@tackle/workspace'

const PROJECT_FOLDERS = ['.agents/commands', '.claude/commands']

export interface CommandFile {
  /** `git:tidy` for git/tidy.md. */
  name: string
  path: string
  /** It is in `$TACKLE_HOME`, where the user put it. */
  isPersonal: boolean
}

type OnError = (path: string, error: unknown) => void

/** The commands of the project and of the user. Of two with one name, the nearer to the working folder wins. */
export function findCommandFiles(home: string, { root, confined }: Workspace, onError: OnError): CommandFile[] {
  const projects = confined ? [root] : projectFolders(root).reverse()
  const personal = join(home, 'commands')
  const folders = [...projects.flatMap((project) => PROJECT_FOLDERS.map((name) => join(project, name))), personal]
  const files = new Map<string, CommandFile>()
  for (const folder of folders.filter((path) => existsSync(path))) {
    for (const parts of markdownBelow(folder, onError)) {
      const name = parts.join(':').replace(/\.md$/i, '').replace(/\s+/g, '-')
      if (!files.has(name)) files.set(name, { name, path: join(folder, ...parts), isPersonal: folder === personal })
    }
  }
  return [...files.values()]
}

/** Each file's path as its parts. A link to a folder is not followed, since it may lead anywhere. */
function markdownBelow(folder: string, onError: OnError): string[][] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const { name } = entry
      if (entry.isDirectory()) return markdownBelow(join(folder, name), onError).map((parts) => [name, ...parts])
      return /\.md$/i.test(name) && !/^(\.|readme\.md$)/i.test(name) ? [[name]] : []
    })
  } catch (error) {
    onError(folder, error)
    return []
  }
}
