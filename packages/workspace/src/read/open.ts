import { closeSync, constants, existsSync, openSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import { codeOf } from '@tackle/plumbing'
import { editDistance, formatBytes } from '@tackle/text'
import type { ResolvedPath } from '../boundary.ts'
import { explainFailure } from '../failures.ts'

/** The largest file that is read whole, and so the largest that can be changed. */
export const MAX_FILE_BYTES = 50 * 1024 * 1024
const MAX_SUGGESTIONS = 3
const ANY_WRITE_BIT = 0o222

/** A file as it was when it was read. */
export interface Snapshot {
  bytes: Buffer
  stats: Stats
}

/** Undefined if nothing is there. */
export function statPath({ real, shown }: ResolvedPath): Stats | undefined {
  try {
    return statSync(real, { throwIfNoEntry: false })
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined
    throw explainFailure(error, 'read', shown)
  }
}

/** Throws for anything but a regular file or nothing, since merely opening a FIFO can hang. */
export function statFile(path: ResolvedPath): Stats | undefined {
  const { shown } = path
  const stats = statPath(path)
  if (!stats || stats.isFile()) return stats
  if (stats.isDirectory()) throw new Error(`${shown} is a folder, not a file. List it, or name a file in it.`)
  const kind = stats.isFIFO() ? 'a named pipe (FIFO)' : stats.isSocket() ? 'a socket' : 'a device'
  throw new Error(`${shown} is ${kind}, not a regular file, so the file tools leave it alone.`)
}

/** By the mode alone, so that it holds for root too. */
export function isReadOnly({ mode }: Stats): boolean {
  return (mode & ANY_WRITE_BIT) === 0
}

export function openFile({ real, shown }: ResolvedPath): number {
  try {
    // The path was checked a moment ago; these flags cover a link or a pipe that has taken its place since.
    return openSync(real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
  } catch (error) {
    throw explainFailure(error, 'read', shown)
  }
}

/** Undefined if nothing is there. */
export function snapshot(path: ResolvedPath): Snapshot | undefined {
  const stats = statFile(path)
  if (!stats) return undefined
  if (stats.size > MAX_FILE_BYTES) {
    const sizes = `${formatBytes(stats.size)}, over the limit of ${formatBytes(MAX_FILE_BYTES)}`
    throw new Error(`${path.shown} is too large to load or change (${sizes}). Use a program that streams.`)
  }
  const descriptor = openFile(path)
  try {
    return { bytes: readFileSync(descriptor), stats }
  } catch (error) {
    throw explainFailure(error, 'read', path.shown)
  } finally {
    closeSync(descriptor)
  }
}

/** The error for a path with nothing there. It suggests the siblings nearest to the first name that is missing. */
export function missing({ real, shown }: ResolvedPath): Error {
  let absent = real
  const rest: string[] = []
  for (; !existsSync(dirname(absent)) && dirname(absent) !== absent; absent = dirname(absent)) {
    rest.unshift(basename(absent))
  }
  const folder = dirname(absent)
  const shownFolder = rest.reduce((path) => dirname(path), dirname(shown))
  const suggestions = nearestNames(basename(absent), namesIn(folder))
    .map((name) => (existsSync(join(folder, name, ...rest)) ? [name, ...rest] : [name]))
    .map((names) => `"${posix.join(shownFolder, ...names)}"`)
  const advice = suggestions.length > 0 ? `Did you mean ${suggestions.join(' or ')}?` : 'Check the path.'
  return new Error(`${shown} does not exist. ${advice}`)
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    return []
  }
}

function nearestNames(wanted: string, names: string[]): string[] {
  // Models add spaces around digits, and swap full-width, accented and curly forms.
  const fold = (name: string) =>
    name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\s\p{M}'"‘’“”_-]/gu, '')
  const stem = (name: string) => name.replace(/(?<=.)\.[^.]*$/, '')
  const target = fold(wanted)
  const limit = Math.min(3, Math.ceil(stem(target).length / 3))
  const distanceTo = (name: string) => {
    if (name !== target && stem(name) === stem(target)) return 1
    return Math.abs(name.length - target.length) > limit ? Infinity : editDistance(name, target)
  }
  return names
    .map((name) => ({ name, distance: distanceTo(fold(name)) }))
    .filter(({ distance }) => distance <= limit)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name)
}
