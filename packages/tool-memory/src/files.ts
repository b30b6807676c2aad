import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { bomLengthOf, decodePieces, detectEncoding } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'

export const MAX_FILE_BYTES = 4 * 1024 * 1024
const PIECE_BYTES = 8 * 1024

interface MemoryFile {
  /** Relative to the workspace, with forward slashes. */
  path: string
  real: string
  size: number
}

export type Paths = Pick<Workspace, 'root' | 'resolve' | 'namesOf' | 'isProtected' | 'fallbackEncodings'>

/** MEMORY.md and memory/*.md. Each is looked up only when it is reached, since there may be thousands. */
export function* memoryFiles(workspace: Paths): Generator<MemoryFile> {
  const notes = namesIn(join(workspace.root, 'memory')).filter((name) => /\.md$/i.test(name))
  for (const path of ['MEMORY.md', ...notes.sort().map((name) => `memory/${name}`)]) {
    const file = memoryFile(workspace, path)
    if (file) yield file
  }
}

/** These tools never ask, so a link out of the workspace or to a secret is no memory. */
export function memoryFile(workspace: Paths, path: string): MemoryFile | undefined {
  try {
    const { real, inside } = workspace.resolve(path, 'read')
    const stats = statSync(real, { throwIfNoEntry: false })
    const isProtected = workspace.namesOf(path).some((name) => workspace.isProtected(name))
    return inside && stats?.isFile() && !isProtected ? { path, real, size: stats.size } : undefined
  } catch {
    // Confinement refused it, or it is a loop of links.
    return undefined
  }
}

/** A project may have anything at all by this name, and that must not stop the start. */
function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : []
  } catch {
    return []
  }
}

/** Decodes a piece at a time. A search passes one `buffer` for all its files, so that they do not pile up as garbage. */
export function* readLines(
  { path, real, size }: MemoryFile,
  { fallbackEncodings }: Paths,
  buffer?: Buffer,
): Generator<string> {
  if (size > MAX_FILE_BYTES) throw new Error(`${path} is over 4 MB. Split it into smaller notes.`)
  const bytes = readInto(buffer ?? Buffer.allocUnsafe(size), real)
  const { encoding } = detectEncoding(bytes, { fallbacks: fallbackEncodings })
  let unended = ''
  for (const text of decodePieces(piecesOf(bytes.subarray(bomLengthOf(bytes, encoding))), encoding)) {
    const lines = text.split('\n')
    lines[0] = unended + lines[0]
    unended = lines.pop() ?? ''
    for (const line of lines) yield line.endsWith('\r') ? line.slice(0, -1) : line
  }
  if (unended !== '' || bytes.length === 0) yield unended
}

function readInto(buffer: Buffer, path: string): Buffer {
  const descriptor = openSync(path, 'r')
  try {
    return buffer.subarray(0, readSync(descriptor, buffer))
  } finally {
    closeSync(descriptor)
  }
}

function* piecesOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES)
}
