import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, parse, resolve, sep } from 'node:path'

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

/**
 * Every name that an absolute path has on its way: the one given, one for each symlink, and last the real path.
 * `root` is a real path, below which the look-ups start.
 */
export function namesOf(path: string, root: string): string[] {
  const [first = ''] = path.startsWith(root + sep) ? path.slice(root.length + 1).split(sep, 1) : []
  // Most words of a command name no file, and one look-up tells.
  if (first && !attempt(() => lstatSync(join(root, first), { throwIfNoEntry: false }))) return [path]

  const real = realPath(path)
  const names = new Set<string>()
  let name: string | undefined = path
  while (name !== undefined && name !== real && !names.has(name) && names.size < MAX_LINKS) {
    names.add(name)
    name = throughFirstLink(name)
  }
  return [...names, real]
}

function throughFirstLink(path: string): string | undefined {
  let folder = parse(path).root
  const names = path.slice(folder.length).split(sep)
  for (const [index, name] of names.entries()) {
    const target = attempt(() => readlinkSync(join(folder, name)))
    if (target !== undefined) return resolve(folder, target, ...names.slice(index + 1))
    folder = join(folder, name)
  }
  return undefined
}

/** Whatever stops a look-up here also stops the read or write that follows, which reports it. */
function attempt<T>(lookUp: () => T): T | undefined {
  try {
    return lookUp()
  } catch {
    return undefined
  }
}
