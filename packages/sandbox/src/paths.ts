import { accessSync, constants, lstatSync, realpathSync, type Stats } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { bytesOf, pathFromBytes } from './bytes.ts'

/** Whether `path` is `folder` or lies in it. Both are absolute and normal. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`)
}

/** The folders between `root` and `path`, without either. */
export function foldersBetween(root: string, path: string): string[] {
  const parent = dirname(path)
  return parent !== root && isWithin(parent, root) ? [...foldersBetween(root, parent), parent] : []
}

/** The path without symlinks. Its last parts need not exist. */
export function realPathOf(path: string): string {
  try {
    return pathFromBytes(realpathSync.native(bytesOf(path), 'buffer'))
  } catch {
    return join(realPathOf(dirname(path)), path.slice(dirname(path).length))
  }
}

/** What is at the path itself, if anything can be seen there. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(bytesOf(path), { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** A program on the PATH. One inside `untrusted` is passed over, since a sandboxed command may have put it there. */
export function findProgram(name: string, untrusted?: string): string | undefined {
  const candidates = (process.env.PATH ?? '').split(':').filter(isAbsolute)
  const isTrusted = (path: string) => untrusted === undefined || !isWithin(path, untrusted)
  return candidates
    .map((folder) => realPathOf(join(folder, name)))
    .find((path) => isTrusted(path) && isExecutable(path))
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}
