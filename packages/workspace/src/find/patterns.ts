import { posix, win32 } from 'node:path'
import picomatch from 'picomatch'
import { guardFor } from './runaway.ts'
import type { FoundFile } from './tree.ts'

/** A glob as it is written, and with its brackets as plain text: web frameworks name folders `[id]` and `(group)`. */
export function readingsOf(glob: string): string[] {
  return [...new Set([glob, glob.replace(/(?<!\\)[[\]()]/g, '\\$&')])]
}

/** On Windows a backslash parts names, and escapes nothing. */
export function withSlashes(glob: string, platform = process.platform): string {
  return platform === 'win32' ? glob.replaceAll('\\', '/') : glob
}

/** As in .gitignore, a glob without a slash is a name at any depth, and a folder stands for all that is in it. */
export function fileFilter(filter: string, platform = process.platform): (file: FoundFile) => boolean {
  const isNegated = /^!(?!\()/.test(filter)
  const given = withSlashes(filter.slice(isNegated ? 1 : 0), platform).replace(/\/$/, '')
  const glob = given.includes('/') ? given : `**/${given || '*'}`
  // `*.js` is asked of files: it must not bring in all of a folder called `three.js`.
  const withContents = isNegated || !glob.slice(glob.lastIndexOf('/')).includes('*')
  const globs = readingsOf(glob).flatMap((reading) => (withContents ? [reading, `${reading}/**`] : [reading]))
  const isAbsolute = (platform === 'win32' ? win32 : posix).isAbsolute(glob)
  const matches = picomatch(globs, { dot: true, posix: true, nocase: isAbsolute && platform === 'win32' })
  const guard = guardFor(globs, `The glob ${filter}`)
  // Models write a path from the folder that is searched, from the workspace's root, or in full.
  const pathsOf = ({ relative, shown, real }: FoundFile) => {
    if (!given.includes('/')) return [relative]
    return [relative, `/${relative}`, shown, ...(isAbsolute ? [withSlashes(real, platform)] : [])]
  }
  return (file) => guard(() => pathsOf(file).some((path) => matches(path))) !== isNegated
}
