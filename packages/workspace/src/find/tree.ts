import { type Dirent, existsSync, readdirSync } from 'node:fs'
import { sep } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import type { ResolvedPath } from '../boundary.ts'
import { UNDECODED } from '../read/missing.ts'
import type { Workspace } from '../service.ts'
import type { GlobMatch } from './glob.ts'
import { IgnoreRules } from './ignore-rules.ts'
import type { FindOptions } from './index.ts'

/** Listing is synchronous, which is faster, so it pauses this often for timers and other sessions. */
const STEPS_PER_BREATH = 512

export interface FoundFile {
  real: string
  shown: string
  /** From the folder that is searched, with `/`. */
  relative: string
}

/** The files under one folder that are not ignored. Symbolic links are not followed, so none leads out or loops. */
export class FileTree {
  readonly workspace: Workspace
  readonly folder: ResolvedPath
  readonly options: FindOptions
  readonly rules: IgnoreRules
  /** The folders that could not be listed so far, and what cannot be opened since its name is not UTF-8. */
  readonly unreadable = new Set<string>()

  constructor(workspace: Workspace, folder: ResolvedPath, options: FindOptions) {
    this.workspace = workspace
    this.folder = folder
    this.options = options
    this.rules = options.includeIgnored ? IgnoreRules.none(folder.real) : IgnoreRules.startingAt(folder.real, workspace)
  }

  /** Every regular file, in the order of `pick`. */
  async *walk(): AsyncGenerator<FoundFile> {
    const stack: { relative: string; rules?: IgnoreRules }[] = [{ relative: '', rules: this.rules }]
    for (let next = stack.pop(), steps = 0; next; next = stack.pop()) {
      if (++steps % STEPS_PER_BREATH === 0) await breathe()
      this.options.signal?.throwIfAborted()
      const { relative, rules } = next
      if (!rules) {
        yield this.at(relative)
        continue
      }
      for (const entry of this.list(relative).sort((a, b) => (a.name < b.name ? 1 : -1))) {
        const path = relative ? `${relative}/${entry.name}` : entry.name
        const inner = entry.isDirectory() && rules.within(entry.name)
        if (inner) stack.push({ relative: path, rules: inner })
        else if (entry.isFile() && !rules.ignores(entry.name, false)) stack.push({ relative: path })
      }
    }
  }

  /** The files that pass a test, level by level, until about `maxNames` names have been seen. */
  nearTop(maxNames: number, test: (file: FoundFile) => boolean): FoundFile[] {
    const found: FoundFile[] = []
    const folders: string[][] = [[]]
    let seen = 0
    for (const names of folders) {
      if (seen >= maxNames) break
      const rules = this.rules.along(names)
      if (!rules) continue
      for (const entry of this.list(names.join('/'))) {
        const way = [...names, entry.name]
        const file = this.at(way.join('/'))
        if (entry.isDirectory()) folders.push(way)
        else if (entry.isFile() && test(file) && !rules.ignores(entry.name, false)) found.push(file)
        seen++
      }
    }
    return found
  }

  /** Of files that another program found, those that are not ignored, by name within each folder. */
  *pick(relatives: Iterable<string>): Generator<FoundFile> {
    // NUL sorts before every character of a name.
    for (const key of Array.from(new Set(relatives), (relative) => relative.replaceAll('/', '\0')).sort()) {
      const names = key.split('\0')
      if (this.includes(names)) yield this.at(names.join('/'))
    }
  }

  /** The files that match a glob, in no order. It may lead out of the folder, as far as the workspace allows. */
  async glob(pattern: string): Promise<GlobMatch[]> {
    return (await import('./glob.ts')).globTree(this, pattern)
  }

  /** Gives the test of a file against a filter such as `*.ts`, `src/**` or `!test`. */
  async filter(glob: string): Promise<(file: FoundFile) => boolean> {
    return (await import('./patterns.ts')).fileFilter(glob)
  }

  /** Whether the rules leave in the file at the end of these names. */
  includes(names: string[]): boolean {
    return this.rules.along(names.slice(0, -1))?.ignores(names.at(-1) ?? '', false) === false
  }

  /** The same search, from another folder. */
  from(folder: ResolvedPath): FileTree {
    return new FileTree(this.workspace, folder, this.options)
  }

  /** What a path in the folder is called. */
  at(relative: string): FoundFile {
    const { real: folder, shown, inside } = this.folder
    if (relative === '') return { real: folder, shown, relative }
    const real = `${folder.endsWith(sep) ? folder : folder + sep}${relative.replaceAll('/', sep)}`
    if (inside) return { real, shown: shown === '.' ? relative : `${shown}/${relative}`, relative }
    const root = this.workspace.root + sep
    return { real, shown: real.startsWith(root) ? real.slice(root.length).replaceAll(sep, '/') : real, relative }
  }

  /** The entries of a subfolder, or none if it cannot be read. */
  list(relative: string): Dirent[] {
    const { real, shown } = this.at(relative)
    try {
      return readdirSync(real, { withFileTypes: true }).filter((entry) => this.canBeOpened(relative, entry))
    } catch {
      this.unreadable.add(shown)
      return []
    }
  }

  private canBeOpened(folder: string, entry: Dirent): boolean {
    if (!entry.name.includes(UNDECODED)) return true
    const names = folder === '' ? [] : folder.split('/')
    const { real, shown } = this.at([...names, entry.name].join('/'))
    if (existsSync(real)) return true
    if (this.rules.along(names)?.ignores(entry.name, entry.isDirectory()) === false) this.unreadable.add(shown)
    return false
  }
}
