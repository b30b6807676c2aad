import { type Dirent, existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { expandTilde } from '@tackle/plumbing'
import fastGlob from 'fast-glob'
import { pathWithin } from '../path-syntax.ts'
import { readingsOf } from './patterns.ts'
import type { FileTree } from './tree.ts'

const FILES_PER_BREATH = 2000

export interface GlobMatch {
  shown: string
  modifiedMs: number
}

export async function globTree(tree: FileTree, pattern: string): Promise<GlobMatch[]> {
  const matches = new Map<string, GlobMatch>()
  let seen = 0
  for (const [start, globs] of startsOf(expandTilde(pattern), tree.folder.real)) {
    // The fixed start of a glob is a path like any other: it may hold `..` or a link, so the workspace judges it.
    const folder = tree.workspace.resolve(start, 'read', tree.options.session)
    if (!existsSync(folder.real)) continue
    const way = pathWithin(tree.folder.real, folder.real)
    const home = way === undefined ? tree.from(folder) : tree
    for (const path of await expand(home, folder.real, globs)) {
      if (++seen % FILES_PER_BREATH === 0) await breathe()
      tree.options.signal?.throwIfAborted()
      const match = describe(home, way === undefined || way === '.' ? path : `${way}/${path}`)
      if (match) matches.set(match.shown, match)
    }
    tree.options.signal?.throwIfAborted()
    for (const shown of home.unreadable) tree.unreadable.add(shown)
  }
  return [...matches.values()]
}

/** Splits a pattern, with its braces expanded, into the folders where it starts and the globs for each. */
function startsOf(pattern: string, folder: string): Map<string, string[]> {
  const starts = new Map<string, string[]>()
  for (const glob of fastGlob.generateTasks(pattern).flatMap((task) => task.positive)) {
    const names = glob.replace(/\/$/, '/**').split('/')
    const pathOf = (count: number) => resolve(folder, `${names.slice(0, count).join('/')}${count > 0 ? '/' : ''}`)
    // A name that exists means itself, even if it reads as a glob.
    const isFixed = (name: string, at: number) =>
      name === '' || !fastGlob.isDynamicPattern(name) || (!name.includes('*') && existsSync(pathOf(at + 1)))
    const fixed = names.findIndex((name, at) => at === names.length - 1 || !isFixed(name, at))
    const start = pathOf(fixed)
    starts.set(start, [...(starts.get(start) ?? []), ...readingsOf(names.slice(fixed).join('/'))])
  }
  return starts
}

/** Runs fast-glob on a view of the disk that lacks what is ignored, so that it never enters such a folder. */
function expand(tree: FileTree, cwd: string, globs: string[]): Promise<string[]> {
  const entriesOf = (folder: string): Dirent[] => {
    const way = pathWithin(tree.folder.real, folder)
    if (way === undefined || tree.options.signal?.aborted || !isRealFolder(folder)) return []
    return tree.rules.along(way === '.' ? [] : way.split('/')) ? tree.list(way === '.' ? '' : way) : []
  }
  const readdir = (folder: string, ...rest: unknown[]) => {
    const done = rest.at(-1)
    if (typeof done === 'function') setImmediate(() => done(null, entriesOf(folder)))
  }
  return fastGlob(globs, {
    cwd,
    dot: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    fs: { readdir },
  })
}

function isRealFolder(path: string): boolean {
  try {
    return realpathSync.native(path) === resolve(path) && statSync(path).isDirectory()
  } catch {
    return false
  }
}

/** A link counts as the file that it leads to, if the workspace may read that. */
function describe(tree: FileTree, relative: string): GlobMatch | undefined {
  const { real, shown } = tree.at(relative)
  if (!tree.includes(relative.split('/'))) return undefined
  try {
    const own = lstatSync(real)
    const stats = own.isSymbolicLink() ? statSync(tree.workspace.resolve(real, 'read', tree.options.session).real) : own
    return stats.isFile() ? { shown, modifiedMs: stats.mtimeMs } : undefined
  } catch {
    // It has gone, or it is a link that dangles or leads out.
    return undefined
  }
}
