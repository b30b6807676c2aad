import { type Dirent, existsSync, lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'

export const Entry = z.lazy(() =>
  z.object({
    path: z.string().describe('Relative to the listed folder'),
    type: z.enum(['file', 'folder', 'link', 'other']),
    size: z.number().optional().describe('Of a file, in bytes'),
    target: z.string().optional().describe('Of a link'),
    unreadable: z.boolean().optional(),
  }),
)
export type Entry = z.output<typeof Entry>

interface Bounds {
  depth: number
  maxEntries: number
  maxBytes: number
}

/** For a name with U+FFFD, which is what Node makes of such bytes. */
export const MISNAMED = '(the name is not UTF-8: rename it in the shell)'

/** About what a line takes beside its path. */
const BYTES_PER_ENTRY = 16

/** Level by level, so that a cut loses the deepest entries first. It follows no link, and does not enter `.git`. */
export function listFolder(root: string, bounds: Bounds): { entries: Entry[]; truncated: boolean } {
  const entries: Entry[] = []
  const done = (truncated: boolean) => ({ entries: entries.sort(inTreeOrder), truncated })
  const waiting: { folder?: Entry; depth: number }[] = [{ depth: 1 }]
  let room = bounds.maxBytes
  for (const { folder, depth } of waiting) {
    for (const child of childrenOf(root, folder)) {
      const entry = describe(
        join(root, folder?.path ?? '', child.name),
        folder ? `${folder.path}/${child.name}` : child.name,
        child,
      )
      room -= Buffer.byteLength(entry.path + (entry.target ?? '')) + BYTES_PER_ENTRY
      if (room < 0 || entries.length === bounds.maxEntries) return done(true)
      entries.push(entry)
      const isEntered = entry.type === 'folder' && depth < bounds.depth && child.name !== '.git'
      if (isEntered) waiting.push({ folder: entry, depth: depth + 1 })
    }
  }
  return done(false)
}

export function describe(real: string, path: string, kind: Dirent | Stats): Entry {
  if (kind.isDirectory()) {
    return path.includes('\ufffd') && !existsSync(real)
      ? { path, type: 'folder', unreadable: true }
      : { path, type: 'folder' }
  }
  const type = kind.isFile() ? 'file' : kind.isSymbolicLink() ? 'link' : 'other'
  try {
    if (type === 'link') return { path, type, target: readlinkSync(real) }
    return type === 'file' ? { path, type, size: lstatSync(real).size } : { path, type }
  } catch {
    return { path, type, unreadable: true }
  }
}

function childrenOf(root: string, folder: Entry | undefined): Dirent[] {
  try {
    const children = readdirSync(join(root, folder?.path ?? ''), { withFileTypes: true })
    return children.sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch (error) {
    if (!folder) throw error
    folder.unreadable = true
    return []
  }
}

/** A folder's content comes right after it. */
function inTreeOrder(a: Entry, b: Entry): number {
  return a.path.replaceAll('/', '\0') < b.path.replaceAll('/', '\0') ? -1 : 1
}
