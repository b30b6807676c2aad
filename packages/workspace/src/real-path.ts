import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, sep } from 'node:path'

const MAX_LINKS = 40

/** Where an absolute path leads through every symlink, whether or not anything is there yet. */
export function realPath(path: string): string {
  let links = 0
  const follow = (current: string): string => {
    // Asked first, since a throw costs far more and every word of a command is looked up.
    const existing = existsSync(current) ? attempt(() => realpathSync.native(current)) : undefined
    if (existing !== undefined) return existing
    if (dirname(current) === current) return current
    const folder = follow(dirname(current))
    const entry = join(folder, basename(current))
    const target = attempt(() => lstatSync(entry, { throwIfNoEntry: false }) && readlinkSync(entry))
    if (target === undefined) return entry
    if (++links > MAX_LINKS) throw new Error(`${path} leads into a loop of symbolic links. Use another path.`)
    // Not joined, which would cancel a ".." against a name that may itself be a link.
    return follow(isAbsolute(target) ? target : `${folder}${sep}${target}`)
  }
  return follow(path)
}

/** Whatever stops a look-up here also stops the read or write that follows, which reports it. */
function attempt(lookUp: () => string | undefined): string | undefined {
  try {
    return lookUp()
  } catch {
    return undefined
  }
}
