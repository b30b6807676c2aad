import { homedir } from 'node:os'
import { isAbsolute, relative, sep } from 'node:path'
import type { Explanation } from '@tackle/host'

export function describeExplanation({ name, status, reason }: Explanation): string {
  return `${name} is ${status === 'visible' ? 'visible' : 'not visible'}: ${reason}`
}

/** A path from the folder that tackle was started in, where that is the shorter way. */
export function shortPath(path: string): string {
  const near = isAbsolute(path) ? relative('', path) : path
  return near.startsWith('..') ? withTilde(path) : near
}

export function withTilde(path: string): string {
  return `${path}${sep}`.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path
}
