import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { messageOf, projectFolders } from '@tackle/plumbing'
import { decode, formatBytes, isBinary } from '@tackle/text'

/** In each folder, the first of these that exists. */
const NAMES = ['AGENTS.md', 'CLAUDE.md']

export interface Search {
  home: string
  cwd: string
  maxBytes: number
  fallbackEncodings: readonly string[]
  isProtected(realPath: string): boolean
}

export interface Instructions {
  /** From the most general to the most specific. */
  files: { path: string; text: string }[]
  warnings: string[]
}

export function readInstructions(search: Search): Instructions {
  const folders = projectFolders(search.cwd)
  const { files, warnings }: Instructions = { files: [], warnings: [] }
  const seen = new Set<string>()
  let room = search.maxBytes
  // The nearest file is read first, so that it is the last to be cut.
  for (const folder of [search.home, ...folders].reverse()) {
    const path = NAMES.map((name) => join(folder, name)).find((file) => existsSync(file) && statSync(file).isFile())
    if (!path) continue
    try {
      const real = realpathSync.native(path)
      if (seen.has(real)) continue
      seen.add(real)
      // Nobody is asked before this text goes to the model, and a cloned repository can hold any link.
      const leavesProject = folder !== search.home && !real.startsWith(join(folders[0] ?? folder, sep))
      if (leavesProject || search.isProtected(real)) throw new Error(`it is a link to ${real}. Make it a plain file`)

      const { text, size, isCut } = readStart(real, room, search.fallbackEncodings)
      room -= size
      if (isCut)
        warnings.push(
          `${path} is cut: instructions are limited to ${formatBytes(search.maxBytes)} in all. Shorten them, or raise maxBytes of the row "instructions".`,
        )
      const note = isCut ? '\n[The rest of this file is left out.]' : ''
      if (text || note) files.unshift({ path, text: text + note })
    } catch (error) {
      warnings.push(`${path} is left out: ${messageOf(error)}.`)
    }
  }
  return { files, warnings }
}

function readStart(path: string, maxBytes: number, fallbacks: readonly string[]) {
  const descriptor = openSync(path, 'r')
  try {
    const buffer = Buffer.allocUnsafe(maxBytes + 1)
    const size = readSync(descriptor, buffer)
    const bytes = buffer.subarray(0, Math.min(size, maxBytes))
    if (isBinary(bytes)) throw new Error('it is not text')
    const text = decode(bytes, { fallbacks, partial: size > maxBytes })
      .text.replace(/\r\n?/g, '\n')
      .replace(/\uFFFD$/, '')
      .trim()
    return { text, size: bytes.length, isCut: size > maxBytes }
  } finally {
    closeSync(descriptor)
  }
}
