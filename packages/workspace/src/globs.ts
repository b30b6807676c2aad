import { isAbsolute, sep } from 'node:path'
import { expandTilde } from '@tackle/plumbing'
import { pathWithin } from './path-syntax.ts'
import { realPath } from './real-path.ts'

/**
 * Gives the test of a real path against globs from the config. One without a slash matches a name at any depth, and a
 * relative one starts at the root. A glob that matches a folder matches all that is in it.
 */
export async function loadGlobs(globs: readonly string[], root: string): Promise<(real: string) => boolean> {
  if (globs.length === 0) return () => false
  const { default: picomatch } = await import('picomatch')
  const options = { dot: true, nocase: process.platform === 'win32' || process.platform === 'darwin' }
  const tests = globs.map((given) => {
    const glob = expandTilde(given)
      .replaceAll(sep, '/')
      .replace(/(?<=.)\/$/, '')
    if (!glob.includes('/')) {
      const matches = picomatch(glob, options)
      return (real: string) => (pathWithin(root, real) ?? real).split(/[\\/]/).some((name) => matches(name))
    }
    // The fixed start of the glob may pass through a symlink, and paths are judged by where they lead.
    const { base, glob: rest } = picomatch.scan(glob, { unescape: true })
    const folder = realPath(isAbsolute(base) ? base : `${root}${sep}${base}`)
    const matches = rest === '' ? () => true : picomatch([rest, `${rest}/**`], options)
    return (real: string) => {
      const way = pathWithin(folder, real)
      return way !== undefined && matches(way)
    }
  })
  return (real) => tests.some((test) => test(real))
}
