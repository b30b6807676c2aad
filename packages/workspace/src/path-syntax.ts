import { posix, win32 } from 'node:path'
import { ToolError } from '@tackle/host'
import { expandTilde } from '@tackle/plumbing'

const WINDOWS_ABSOLUTE = /^(?:[a-z]:[\\/]|\\\\)/i
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\..*)?$/i

/** The absolute form of a path as a model gave it, without looking at the disk. Throws if it cannot name a file here. */
export function absolutePath(path: string, root: string, platform = process.platform): string {
  const expanded = fromGitBash(expandTilde(path), platform)
  const isWindows = platform === 'win32'
  const given = isWindows ? expanded.replace(/^\\\\\?\\(?=[a-z]:\\)/i, '').replace(/^\\\\\?\\UNC\\/i, '\\\\') : expanded
  const fault = given.includes('\0') ? 'has a NUL character' : isWindows ? windowsFault(given) : posixFault(given)
  if (fault) throw new ToolError('invalid_arguments', `The path ${path} ${fault}. Give a path relative to ${root}.`)
  return (isWindows ? win32 : posix).resolve(root, given)
}

/** On Windows, Git Bash's `/c/Users` as `C:/Users`. Any other path is left as it is. */
export function fromGitBash(path: string, platform = process.platform): string {
  if (platform !== 'win32') return path
  return path.replace(/^\/([a-z])(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`)
}

/** The way from a folder to a path, with `/`, or undefined if the path is not in it. Windows ignores case. */
export function pathWithin(folder: string, path: string, platform = process.platform): string | undefined {
  // Rules ask this of every file in a search and every word of a command, and `relative` is slow.
  const rest = platform !== 'win32' && path.startsWith(`${folder}/`) && path.slice(folder.length)
  if (rest && !/\/\.{0,2}(?:\/|$)/.test(rest)) return rest.slice(1)
  const { relative, isAbsolute, sep } = platform === 'win32' ? win32 : posix
  const way = relative(folder, path)
  if (way === '..' || way.startsWith(`..${sep}`) || isAbsolute(way)) return undefined
  return way.replaceAll(sep, '/') || '.'
}

function posixFault(path: string): string | undefined {
  return WINDOWS_ABSOLUTE.test(path) ? 'is a Windows path, and this is not Windows' : undefined
}

function windowsFault(path: string): string | undefined {
  if (/^[\\/]{2}[.?][\\/]/.test(path)) return 'names a Windows device'
  if (/^\/(?![\\/])/.test(path)) return 'is a Unix path, and this is Windows'
  const names = path.replace(/^[a-z]:(?=[\\/])/i, '').split(/[\\/]/)
  if (names.some((name) => WINDOWS_DEVICE.test(name))) return 'names a Windows device'
  // Windows takes these as other names for a file, which would get past a rule that goes by name.
  if (names.some((name) => name.includes(':'))) return 'has a colon in a name'
  if (names.some((name) => /[. ]$/.test(name) && name !== '.' && name !== '..'))
    return 'has a name ending in . or a space'
  return undefined
}
