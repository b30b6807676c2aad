import { type Dirent, existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { expandTilde } from '@tackle/plumbing'
import fastGlob from 'fast-glob'
import { absolutePath, pathWithin } from '../path-syntax.ts'
import { readingsOf, withSlashes } from './patterns.ts'
import { type Guard, guardFor, requireFewExpansions } from './runaway.ts'
import type { FileTree } from './tree.ts'

const FILES_PER_BREATH = 2000

export interface GlobMatch {
  shown: string
  modifiedMs: number
}

export async function globTree(tree: FileTree, pattern: string): Promise<GlobMatch[]> {
  const matches = new Map<string, GlobMatch>()
  let seen = 0
  requireFewExpansions(pattern)
  const glob = withSlashes(expandTilde(pattern))
  const guard = guardFor([glob], `The pattern ${pattern}`)
  for (const [start, globs] of startsOf(glob, tree.folder.real)) {
    // The fixed start of a glob is a path like any other: it may hold `..` or a link, so the workspace judges it.
    const folder = tree.workspace.resolve(start, 'read', tree.options.session)
    if (!existsSync(folder.real)) continue
    const way = pathWithin(tree.folder.real, folder.real)
    const home = way === undefined ? tree.from(folder) : tree
    for (const path of await expand(home, folder.real, globs, guard)) {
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
    const wayTo = (count: number) => (count > 0 ? `${names.slice(0, count).join('/')}/` : '.')
    // A name that exists means itself, even if it reads as a glob.
    const isFixed = (name: string, at: number) =>
      name === '' ||
      !fastGlob.isDynamicPattern(name) ||
      (!name.includes('*') && existsSync(resolve(folder, wayTo(at + 1))))
    const fixed = names.findIndex((name, at) => at === names.length - 1 || !isFixed(name, at))
    const start = absolutePath(wayTo(fixed), folder)
    starts.set(start, [...(starts.get(start) ?? []), ...readingsOf(names.slice(fixed).join('/'))])
  }
  return starts
}

/** Runs fast-glob on a view of the disk that lacks what is ignored, so that it never enters such a folder. */
function expand(tree: FileTree, cwd: string, globs: string[], guard: Guard): Promise<string[]> {
  const entriesOf = (folder: string): Dirent[] => {
    const way = pathWithin(tree.folder.real, folder)
    if (way === undefined || tree.options.signal?.aborted || !isRealFolder(folder)) return []
    return tree.rules.along(way === '.' ? [] : way.split('/')) ? tree.list(way === '.' ? '' : way) : []
  }
  return new Promise((resolve, reject) => {
    const readdir = (folder: string, ...rest: unknown[]) => {
      const done = rest.at(-1)
      if (typeof done !== 'function') return
      setImmediate(() => {
        try {
          const entries = entriesOf(folder)
          // The entries are matched within this call.
          guard(() => done(null, entries))
        } catch (error) {
          reject(error)
        }
      })
    }
    const options = { cwd, dot: true, onlyFiles: false, followSymbolicLinks: false, suppressErrors: true }
    fastGlob(globs, { ...options, fs: { readdir } }).then(resolve, reject)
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
