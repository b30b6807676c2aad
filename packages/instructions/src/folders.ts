import { readFileSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'
import { projectFolders } from '@tackle/plumbing'

/** The folders from the root of the repository down to `cwd`. For a submodule they start at its superproject's. */
export function foldersDownTo(cwd: string): string[] {
  const own = projectFolders(cwd)
  const [root = cwd] = own
  const [outer = root] = projectFolders(dirname(root))
  return outer !== root && listsSubmodule(outer, root) ? [...foldersDownTo(dirname(root)), ...own] : own
}

/** The folders that hold `file`, from the top down, below `root`. A dependency's instructions are not the project's. */
export function foldersAbove(file: string, root: string): string[] {
  if (!isWithin(root, dirname(file))) return []
  const names = relative(root, dirname(file)).split(sep).filter(Boolean)
  const own = names.includes('node_modules') ? names.slice(0, names.indexOf('node_modules')) : names
  return own.map((_, depth) => join(root, ...own.slice(0, depth + 1)))
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** Anything that cannot be looked at, such as a loop of links, counts as no file. */
export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() === true
  } catch {
    return false
  }
}

function listsSubmodule(repository: string, folder: string): boolean {
  const list = join(repository, '.gitmodules')
  if (!isFile(list)) return false
  const paths = readFileSync(list, 'utf8').matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)
  return [...paths].some(([, path = '']) => join(repository, path) === folder)
}
