import { closeSync, openSync, readSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '@tackle/plumbing'
import { decode, detectEncoding, formatBytes, isBinary } from '@tackle/text'
import { isFile, isWithin } from './folders.ts'
import { importsOf } from './imports.ts'

const PREFERRED = 'AGENTS.md'
const FALLBACK = 'CLAUDE.md'
const MAX_IMPORT_DEPTH = 5
const MAX_IMPORTS = 50
/** The encoding is judged on this much, since the few bytes that fit the limit may mislead. */
const SAMPLE_BYTES = 64 * 1024

export interface Limits {
  home: string
  /** The root of the project. */
  project: string
  /** The working folder, if the session is confined to it. */
  confinedTo: string | undefined
  /** Real paths outside the project that the user lets it import. */
  importFrom: string[]
  maxBytes: number
  fallbackEncodings: readonly string[]
  /** Under the name given, or any that a symlink gives it. */
  isProtected(path: string): boolean
}

interface InstructionFile {
  path: string
  real: string
  text: string
}

export interface Instructions {
  /** From the most general to the most specific, each followed by what it imports. */
  files: InstructionFile[]
  warnings: string[]
}

export function instructionFileIn(folder: string): string | undefined {
  return [PREFERRED, FALLBACK].map((name) => join(folder, name)).find(isFile)
}

export function present({ path, text }: Pick<InstructionFile, 'path' | 'text'>): string {
  return `Instructions from ${path}:\n${text}`
}

/** Reads the file of each folder, with its imports. `known` are real paths that the model already has. */
export function readInstructions(folders: string[], limits: Limits, known: Iterable<string> = []): Instructions {
  const reader = new Reader(limits, known)
  // The nearest file is read first, so that it is the last to be cut; imports get what room is left.
  const own = folders.toReversed().flatMap((folder) => reader.readFolder(folder))
  const files = own.map((file) => [file, ...reader.readImports(file, 1)]).reverse()
  for (const folder of folders) reader.noteShadowed(folder)
  return { files: files.flat().filter(({ text }) => text), warnings: reader.warnings }
}

class Reader {
  readonly warnings: string[] = []
  private readonly limits: Limits
  private readonly seen: Set<string>
  private room: number
  private imports = 0

  constructor(limits: Limits, known: Iterable<string>) {
    this.limits = limits
    this.seen = new Set(known)
    this.room = limits.maxBytes
  }

  readFolder(folder: string): InstructionFile[] {
    const path = instructionFileIn(folder)
    if (!path) return []
    return this.read(path, path, (real) => {
      const isAllowed = folder === this.limits.home || this.mayReach(path, real)
      if (isAllowed && !this.limits.isProtected(path)) return
      throw new Error(real === path ? 'it is a protected file' : `it is a link to ${real}. Make it a plain file`)
    })
  }

  readImports(from: InstructionFile, depth: number): InstructionFile[] {
    const isUsers = from.path === instructionFileIn(this.limits.home) || !isWithin(this.limits.project, from.real)
    const files = importsOf(from.text, from.path).flatMap((path) =>
      this.read(path, `${path}, which ${from.path} imports,`, (real) => {
        if (this.limits.isProtected(path)) throw new Error('it is a protected file')
        if (!isUsers && !this.mayReach(from.real, real)) {
          throw new Error('it is outside the project. To allow that, name it in importFrom of the row "instructions"')
        }
        if (depth > MAX_IMPORT_DEPTH) throw new Error(`imports go at most ${MAX_IMPORT_DEPTH} deep`)
        if (++this.imports > MAX_IMPORTS) throw new Error(`at most ${MAX_IMPORTS} files are imported`)
      }),
    )
    return files.flatMap((file) => [file, ...this.readImports(file, depth + 1)])
  }

  /** Most projects with both files make one a link to, a copy of or a pointer to the other. */
  noteShadowed(folder: string): void {
    const [used, other] = [join(folder, PREFERRED), join(folder, FALLBACK)]
    if (!isFile(used) || !isFile(other) || this.seen.has(realpathSync.native(other))) return
    try {
      const [usedText, otherText = ''] = [used, other].map(
        (path) => readStart(path, this.limits.maxBytes, this.limits).text,
      )
      if (otherText === '' || otherText === usedText || otherText.includes(PREFERRED)) return
    } catch {
      return
    }
    this.warnings.push(`${other} is left out, since ${PREFERRED} comes first. To have both, put @${FALLBACK} in that.`)
  }

  /** Nobody is asked before this text goes to the model, and a cloned repository can hold any link or import. */
  private mayReach(from: string, real: string): boolean {
    const { project, confinedTo, importFrom } = this.limits
    // A confined model can write the files in its folder, and must not read its way out through them.
    const bound = confinedTo !== undefined && isWithin(confinedTo, from) ? confinedTo : project
    return [bound, ...importFrom].some((folder) => isWithin(folder, real))
  }

  private read(path: string, label: string, check: (real: string) => void): InstructionFile[] {
    try {
      if (!isFile(path)) throw new Error('there is no such file')
      const real = realpathSync.native(path)
      if (this.seen.has(real)) return []
      check(real)
      this.seen.add(real)
      const { text, size, isCut } = readStart(real, this.room, this.limits)
      this.room -= size
      if (!isCut) return [{ path, real, text }]
      const limit = `instructions are limited to ${formatBytes(this.limits.maxBytes)} in all`
      this.warnings.push(`${label} is cut: ${limit}. Shorten them, or raise maxBytes of the row "instructions".`)
      return [{ path, real, text: `${text}\n[The rest of this file is left out.]` }]
    } catch (error) {
      this.warnings.push(`${label} is left out: ${messageOf(error)}.`)
      return []
    }
  }
}

function readStart(path: string, maxBytes: number, { fallbackEncodings: fallbacks }: Limits) {
  const descriptor = openSync(path, 'r')
  try {
    const buffer = Buffer.allocUnsafe(Math.max(maxBytes + 1, SAMPLE_BYTES))
    const size = readSync(descriptor, buffer)
    const sample = buffer.subarray(0, size)
    if (isBinary(sample)) throw new Error('it is not text')
    const { encoding } = detectEncoding(sample, { fallbacks, partial: size === buffer.length })
    const bytes = sample.subarray(0, maxBytes)
    const text = decode(bytes, { encoding })
      .text.replace(/\r\n?/g, '\n')
      .replace(/\uFFFD$/, '')
      .trim()
    return { text, size: bytes.length, isCut: size > maxBytes }
  } finally {
    closeSync(descriptor)
  }
}
