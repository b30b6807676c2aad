import { resolve, sep } from 'node:path'
import { expandTilde } from '@tackle/plumbing'
import { matchesWildcard } from '@tackle/text'
import { fromGitBash, pathWithin } from './path-syntax.ts'
import type { PathTest } from './protected.ts'
import { realPath } from './real-path.ts'

const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin'
/** Brackets are part of a name, as in `app/(admin)`, unless they hold alternatives or follow an operator. */
const GROUP = /[@+*?!]\(|\([^)]*\|/
const BEYOND_STARS = /[?[{]/
/** Outside Windows, a backslash may take the meaning from one of these. */
export const ESCAPE = /\\([()[\]{}!+@ ])/g

/** Tests the names along a path. */
type NamesTest = (names: string[]) => boolean

/**
 * Gives the test of an absolute path against globs from the config. One without a slash matches a name at any depth,
 * and a relative one starts at the root. A glob that matches a folder matches all that is in it.
 */
export async function loadGlobs(globs: readonly string[], root: string): Promise<PathTest> {
  const tests = await Promise.all(globs.map((glob) => loadGlob(glob, root)))
  return (path) => tests.some((test) => test(path))
}

async function loadGlob(given: string, root: string): Promise<PathTest> {
  const glob = fromGitBash(expandTilde(given))
    .replaceAll(sep, '/')
    .replace(/(?<=.)\/+$/, '')
  if (!glob.includes('/') && glob !== '.' && glob !== '..') {
    const matches = await loadNamesTest([glob])
    return (path) => namesIn(pathWithin(root, path) ?? path).some((name) => matches([name]))
  }

  const parts = glob.split('/')
  const firstPattern = parts.findIndex((part) => part.includes('*') || needsPicomatch(part))
  const fixed = parts.splice(0, firstPattern < 0 ? parts.length : firstPattern)
  const start = resolve(root, fixed.map((part) => `${withoutEscapes(part)}/`).join(''))
  const matches = await loadNamesTest(parts.filter((part) => part !== '' && part !== '.'))
  // The fixed start may pass through a symlink, and the files behind it can be reached by either name.
  const folders = [...new Set([start, realPath(start)].map((folder) => folder.normalize()))]
  return (path) =>
    folders.some((folder) => {
      const way = pathWithin(folder, path.normalize())
      return way !== undefined && matches(namesIn(way))
    })
}

/** A pattern also matches the name that it spells, so a rule for `app/[id]` holds for the folder of that name. */
async function loadNamesTest(parts: string[]): Promise<NamesTest> {
  const spelled = parts.map((part) => comparable(withoutEscapes(part)))
  const asSpelled: NamesTest = (names) => matchesStart(spelled, names.map(comparable))
  if (!parts.some(needsPicomatch)) return asSpelled

  const { default: picomatch } = await import('picomatch')
  const glob = parts.map((part) => (GROUP.test(part) ? part : part.replace(/(?<!\\)[()]/g, '\\$&'))).join('/')
  const matches = picomatch([glob, `${glob}/**`], { dot: true, nocase: IGNORES_CASE, nonegate: true })
  return (names) => asSpelled(names) || matches(names.join('/'))
}

/** Whether the patterns match the first names, one each; `**` takes any number. */
function matchesStart([pattern, ...rest]: string[], names: string[]): boolean {
  if (pattern === undefined) return true
  if (pattern === '**') return rest.length === 0 || names.some((_, index) => matchesStart(rest, names.slice(index)))
  const [name, ...others] = names
  return name !== undefined && matchesWildcard(pattern, name) && matchesStart(rest, others)
}

function needsPicomatch(part: string): boolean {
  return BEYOND_STARS.test(part) || GROUP.test(part)
}

function namesIn(path: string): string[] {
  return path.split(sep === '/' ? '/' : /[\\/]/).filter((name) => name !== '' && name !== '.')
}

function withoutEscapes(part: string): string {
  return part.replace(ESCAPE, '$1')
}

function comparable(name: string): string {
  return IGNORES_CASE ? name.normalize().toLowerCase() : name.normalize()
}
