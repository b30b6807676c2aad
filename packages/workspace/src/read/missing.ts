import { isUtf8 } from 'node:buffer'
import { type Dirent, existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join, posix, sep } from 'node:path'
import { decode, describeLookAlikes, editDistance, foldLookAlikes, spellOut } from '@tackle/text'
import type { ResolvedPath } from '../boundary.ts'

const MAX_SUGGESTIONS = 3
const MAX_NAMES_SEARCHED = 5000
const NOT_SEARCHED = /^\.|^node_modules$/
/** What Node makes of a byte in a name that is not UTF-8. No path with it leads back to the file. */
export const UNDECODED = '\ufffd'
const NOT_UTF8 = 'is not valid UTF-8, so the file tools cannot open it. Rename it in the shell'

/** The first name on a path that is not there. */
interface Gap {
  folder: string
  shownFolder: string
  name: string
  /** The names after it. */
  rest: string[]
}

/** The error for a path with nothing there. It gives the cause if that is in a name, and else the nearest names. */
export function missing(path: ResolvedPath, root: string): Error {
  return new Error(`${path.shown} does not exist. ${adviceFor(path, root)}`)
}

/** Finds the existing name that a new path would seem to repeat. It lists each folder once. */
export class Twins {
  private readonly byFolder = new Map<string, Map<string, string>>()

  /** Says why the path should not be made. */
  of(path: ResolvedPath): string | undefined {
    const gap = gapOf(path)
    const names = this.byFolder.get(gap.folder) ?? byFoldedName(gap.folder)
    this.byFolder.set(gap.folder, names)
    const twin = names.get(foldLookAlikes(gap.name))
    return twin === undefined ? undefined : explainTwin(gap, twin)
  }
}

function adviceFor(path: ResolvedPath, root: string): string {
  const twin = new Twins().of(path)
  if (twin) return twin
  const { folder, shownFolder, name, rest } = gapOf(path)
  const entries = namesIn(folder)
  const isLegacy = entries.some((entry) => !isUtf8(entry) && decode(entry).text === name)
  if (isLegacy) return `The name "${name}" on disk ${NOT_UTF8}.`
  const siblings = nearestNames(name, entries.map(String))
    .map((near) => (existsSync(join(folder, near, ...rest)) ? [near, ...rest] : [near]))
    .map((names) => posix.join(shownFolder, ...names))
  const found = [...new Set([...namesakesOf(path, root), ...siblings])].slice(0, MAX_SUGGESTIONS)
  return found.length > 0 ? `Did you mean ${found.map((near) => `"${near}"`).join(' or ')}?` : 'Check the path.'
}

/** What has the path's last name in the working folder, since models invent folders. The nearest the top come first. */
function namesakesOf({ real }: ResolvedPath, root: string): string[] {
  const found: string[] = []
  const folders = ['']
  let seen = 0
  for (const folder of folders) {
    if (seen > MAX_NAMES_SEARCHED) break
    for (const entry of entriesOf(join(root, folder))) {
      const way = posix.join(folder, entry.name)
      if (entry.name === basename(real) && !entry.isSymbolicLink()) found.push(way)
      if (entry.isDirectory() && !NOT_SEARCHED.test(entry.name)) folders.push(way)
      seen++
    }
  }
  const isTail = (way: string) => real.replaceAll(sep, '/').endsWith(`/${way}`)
  return [...found.filter(isTail).reverse(), ...found]
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

function explainTwin({ shownFolder, name, rest }: Gap, twin: string): string {
  if (twin.includes(UNDECODED)) return `The name "${twin}" on disk ${NOT_UTF8}.`
  const path = spellOut(posix.join(shownFolder, twin, ...rest))
  return `A name that looks the same ${describeLookAlikes(twin, name)}. Use the path ${path}.`
}

function gapOf({ real, shown }: ResolvedPath): Gap {
  let absent = real
  const rest: string[] = []
  for (; !existsSync(dirname(absent)) && dirname(absent) !== absent; absent = dirname(absent)) {
    rest.unshift(basename(absent))
  }
  const shownFolder = rest.reduce((path) => dirname(path), dirname(shown))
  return { folder: dirname(absent), shownFolder, name: basename(absent), rest }
}

function byFoldedName(folder: string): Map<string, string> {
  return new Map(namesIn(folder).map((name) => [foldLookAlikes(String(name)), String(name)]))
}

function namesIn(folder: string): Buffer[] {
  try {
    return readdirSync(folder, 'buffer')
  } catch {
    return []
  }
}

function nearestNames(wanted: string, names: string[]): string[] {
  // Models add spaces around digits, and swap full-width, accented and curly forms.
  const fold = (name: string) =>
    name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\s\p{M}'"‘’“”_-]/gu, '')
  const stem = (name: string) => name.replace(/(?<=.)\.[^.]*$/, '')
  const target = fold(wanted)
  const limit = Math.min(3, Math.ceil(stem(target).length / 3))
  const distanceTo = (name: string) => {
    if (name !== target && stem(name) === stem(target)) return 1
    return Math.abs(name.length - target.length) > limit ? Infinity : editDistance(name, target)
  }
  return names
    .map((name) => ({ name, distance: distanceTo(fold(name)) }))
    .filter(({ distance }) => distance <= limit)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name)
}
