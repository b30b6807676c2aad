import { closeSync, constants, openSync, readFileSync, type Stats, statSync } from 'node:fs'
import { codeOf } from '@tackle/plumbing'
import { formatBytes, MAX_DOCUMENT_BYTES } from '@tackle/text'
import type { ResolvedPath } from '../boundary.ts'
import { explainFailure } from '../failures.ts'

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
export function snapshot(path: ResolvedPath, maxBytes = MAX_DOCUMENT_BYTES): Snapshot | undefined {
  const stats = statFile(path)
  if (!stats) return undefined
  if (stats.size > maxBytes) {
    const sizes = `${formatBytes(stats.size)}, over the limit of ${formatBytes(maxBytes)}`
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
