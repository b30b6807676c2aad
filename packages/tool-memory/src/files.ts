import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'

export const MAX_FILE_BYTES = 4 * 1024 * 1024

export interface MemoryFile {
  /** Relative to the workspace, with forward slashes. */
  path: string
  real: string
  size: number
}

export type Paths = Pick<Workspace, 'root' | 'resolve' | 'isProtected' | 'fallbackEncodings'>

/** MEMORY.md and memory/*.md. These tools never ask, so a link out of the workspace or to a secret is no memory. */
export function memoryFiles(workspace: Paths): MemoryFile[] {
  const notes = namesIn(join(workspace.root, 'memory')).filter((name) => /\.md$/i.test(name))
  return ['MEMORY.md', ...notes.sort().map((name) => `memory/${name}`)].flatMap((path) => {
    try {
      const { real, inside } = workspace.resolve(path, 'read')
      const stats = statSync(real, { throwIfNoEntry: false })
      return inside && stats?.isFile() && !workspace.isProtected(real) ? { path, real, size: stats.size } : []
    } catch {
      // Confinement refused it, or it is a loop of links.
      return []
    }
  })
}

/** A project may have anything at all by this name, and that must not stop the start. */
function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : []
  } catch {
    return []
  }
}

export function readLines({ path, real, size }: MemoryFile, { fallbackEncodings: fallbacks }: Paths): string[] {
  if (size > MAX_FILE_BYTES) throw new Error(`${path} is over 4 MB. Split it into smaller notes.`)
  return decode(readFileSync(real), { fallbacks })
    .text.replace(/\r?\n$/, '')
    .split(/\r?\n/)
}
