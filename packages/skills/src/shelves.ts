import { type Dirent, existsSync, readdirSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { messageOf, projectFolders } from '@tackle/plumbing'
import type { Workspace } from '@tackle/workspace'

const SHARED_FOLDERS = ['.agents/skills', '.claude/skills']
const SKILL_FILE = 'SKILL.md'
const MAX_DEPTH = 5
/** Counts only the folders that are no skill. */
const MAX_GROUPS = 2000

/** A folder that holds skills. A personal one is the user's own, and lies outside the project. */
export interface Shelf {
  folder: string
  isPersonal: boolean
}

/** From the nearest to the working folder to the most general. */
export function shelvesOf(home: string, { root, confined }: Pick<Workspace, 'root' | 'confined'>): Shelf[] {
  const sharedIn = (folder: string) => SHARED_FOLDERS.map((name) => join(folder, name))
  const project = (confined ? [root] : projectFolders(root).reverse()).flatMap(sharedIn)
  const personal = [join(home, 'skills'), ...sharedIn(homedir())]
  return [...new Set([...project, ...personal])]
    .filter((folder) => existsSync(folder))
    .map((folder) => ({ folder, isPersonal: !project.includes(folder) }))
}

/** The folders on a shelf that hold a SKILL.md, also inside group folders. */
export function skillFoldersOn(shelf: string, warn: (text: string) => void): string[] {
  const groups = new Set<string>()
  const found: string[] = []
  const queue = [{ folder: shelf, depth: 0 }]
  for (const { folder, depth } of queue) {
    if (depth > 0 && existsSync(join(folder, SKILL_FILE))) {
      found.push(folder)
      continue
    }
    if (depth === MAX_DEPTH || groups.size === MAX_GROUPS) {
      warn(`Skills are not looked for in ${folder}: the search ends ${MAX_DEPTH} deep, or at ${MAX_GROUPS} folders.`)
      break
    }
    try {
      const real = realpathSync.native(folder)
      if (groups.has(real)) continue
      groups.add(real)
      for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = join(folder, entry.name)
        if (entry.name.toLowerCase() === SKILL_FILE.toLowerCase()) {
          warn(`The skill ${path} is left out. Make it NAME/${SKILL_FILE}, in capitals and in a folder of its own.`)
        } else if (mayBeFolder(entry)) queue.push({ folder: path, depth: depth + 1 })
      }
    } catch (error) {
      warn(`The skill ${folder} is left out: ${messageOf(error)}.`)
    }
  }
  return found
}

function mayBeFolder(entry: Dirent): boolean {
  if (entry.name === '.git' || entry.name === 'node_modules') return false
  return entry.isDirectory() || (entry.isSymbolicLink() && !entry.name.endsWith('.md'))
}
