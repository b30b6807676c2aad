import picomatch from 'picomatch'
import type { FoundFile } from './tree.ts'

/** A glob as it is written, and with its brackets as plain text: web frameworks name folders `[id]` and `(group)`. */
export function readingsOf(glob: string): string[] {
  return [...new Set([glob, glob.replace(/(?<!\\)[[\]()]/g, '\\$&')])]
}

/** As in .gitignore, a glob without a slash is a name at any depth, and a folder stands for all that is in it. */
export function fileFilter(filter: string): (file: FoundFile) => boolean {
  const isNegated = /^!(?!\()/.test(filter)
  const given = filter.slice(isNegated ? 1 : 0).replace(/\/$/, '')
  const glob = given.includes('/') ? given : `**/${given || '*'}`
  // `*.js` is asked of files: it must not bring in all of a folder called `three.js`.
  const withContents = isNegated || !glob.slice(glob.lastIndexOf('/')).includes('*')
  const globs = readingsOf(glob).flatMap((reading) => (withContents ? [reading, `${reading}/**`] : [reading]))
  const matches = picomatch(globs, { dot: true, posix: true })
  // Models write a path from the folder that is searched, from the workspace's root, or in full.
  const paths = given.includes('/')
    ? ({ relative, shown, real }: FoundFile) => [relative, `/${relative}`, shown, ...(glob[0] === '/' ? [real] : [])]
    : ({ relative }: FoundFile) => [relative]
  return (file) => paths(file).some((path) => matches(path)) !== isNegated
}
