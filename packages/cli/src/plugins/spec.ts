// Tells apart the kinds of thing that "tackle add" takes.

import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { ConfigError } from '@tackle/host'
import { expandTilde } from '@tackle/plumbing'

export const TARBALL = /\.(tgz|tar\.gz|tar)$/i
export const GIT_URL = /^(git(\+\w+)?:\/\/|ssh:\/\/|git@|(github|gitlab|bitbucket):)|^\w+:\/\/.*\.git\/?(#.*)?$/
/** These are on no registry, where anyone could claim their names. The running tackle supplies them. */
export const OUR_PACKAGES = /^(@tackle\/|tackle(@|$))/

const PATH_START = /^([.~/\\]|file:|[A-Za-z]:[\\/])/
const SOURCE_FILE = /\.[cm]?[jt]s$/

/** The file or folder that a spec names, if it is that kind of spec. */
export function localPathOf(spec: string, cwd: string): string | undefined {
  if (GIT_URL.test(spec) || /^https?:/.test(spec)) return undefined
  const path = resolve(cwd, expandTilde(spec.replace(/^file:(\/\/)?/, '')))
  const hasFolder = spec.includes('/') && !spec.startsWith('@')
  if (PATH_START.test(spec) || hasFolder || TARBALL.test(spec)) {
    if (!existsSync(path)) throw new ConfigError(`there is no file or folder ${path}. Check the path.`)
    return path
  }
  // A bare name is a package of the registry, unless something of that name lies here.
  const liesHere = existsSync(join(path, 'package.json')) || (SOURCE_FILE.test(spec) && existsSync(path))
  return liesHere ? path : undefined
}

export function isPluginFile(path: string): boolean {
  return statSync(path).isFile() && !TARBALL.test(path)
}
