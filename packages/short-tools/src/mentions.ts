// The files and folders that a request names.

import { statSync } from 'node:fs'
import { posix, resolve } from 'node:path'

export interface Mention {
  /** As the user wrote it. */
  text: string
  /** Where it is, which may be in a folder that the user left out. */
  path: string
  kind: 'FILE' | 'SCRIPT' | 'FOLDER' | 'NEW'
}

const PATH_LIKE = String.raw`[\p{L}\p{N}_.~/-]+`
const HAN = /\p{Script=Han}/u
/** Chinese runs on into a name with no space, so a name may start or end beside any of its characters. */
const SEAM = /(?<=\p{Script=Han})|(?=\p{Script=Han})/u
const MAX_PIECES = 40
const EXTENSION = /[^./]\.[a-z][a-z\d]{0,7}$|(?:^|\/)\.[a-z]{4,}$/i
const SCRIPT = /\.(?:py|[cm]?js|ts|sh|rb|pl|php)$|(?:^|\/)bin\//
const QUOTED = /"[^"]*"|“[^”]*”|‘[^’]*’|「[^」]*」|`[^`]*`|(?<!\w)'[^']*'(?!\w)/g

/** `files` are paths under `cwd`, by which a bare name is traced to its folder. */
export function mentionsIn(request: string, cwd: string, files: readonly string[]): Mention[] {
  const folders = [...new Set(files.map(posix.dirname))]
  const existing = (text: string): Mention | undefined => {
    const stats = /[^./]/.test(text) && statOf(resolve(cwd, text))
    if (stats)
      return { text, path: text.replace(/(?<=.)\/$/, ''), kind: stats.isDirectory() ? 'FOLDER' : kindOfFile(text) }
    const file = onlyOne(files, text)
    if (file) return { text, path: file, kind: kindOfFile(file) }
    const folder = onlyOne(folders, text.replace(/\/$/, ''))
    return folder ? { text, path: folder, kind: 'FOLDER' } : undefined
  }
  const inRun = (pieces: string[]): Mention[] => {
    for (const [start, end] of stretchesOf(pieces.length)) {
      const found = existing(pieces.slice(start, end).join(''))
      if (found) return [...inRun(pieces.slice(0, start)), found, ...inRun(pieces.slice(end))]
    }
    const text = pieces.slice(0, pieces.findLastIndex((piece) => !HAN.test(piece)) + 1).join('')
    return EXTENSION.test(text) ? [{ text, path: text, kind: 'NEW' }] : []
  }
  const spaced = files
    .flatMap((path) => [path, posix.basename(path)])
    .filter((name) => name.includes(' ') && request.includes(name))
  const runs = request.match(new RegExp([...spaced.map(literally), PATH_LIKE].join('|'), 'gu')) ?? []
  // The rest of a URL is no file, and on Windows a look at it would reach that host.
  return runs
    .filter((run) => !run.includes('//'))
    .flatMap((run) => inRun(run.replace(/\.+$/, '').split(SEAM).slice(-MAX_PIECES)))
}

export function pathsOf(mentions: readonly Mention[], ...kinds: Mention['kind'][]): string[] {
  return mentions.flatMap(({ kind, path }) => (kinds.includes(kind) ? path : []))
}

/** The request as a job's `asks` are written: with a placeholder for each name, and for what is in quotes. */
export function shapeOf(request: string, mentions: readonly Mention[]): string {
  let rest = request
  let shape = ''
  for (const { text, kind } of mentions) {
    const at = Math.max(0, rest.search(new RegExp(`(?<![\\w./-])${literally(text)}(?![\\w/-])`)))
    // The name of a folder may be meant as a plain word, and a new name may have run on from a Chinese verb.
    const isWord = kind === 'FOLDER' ? !text.includes('/') : kind === 'NEW' && at === 0 && HAN.test(text)
    shape += `${rest.slice(0, at)}${isWord ? text.replace(/\.\w+$/, '') : ''} ${kind} `
    rest = rest.slice(at + text.length)
  }
  return (shape + rest)
    .replace(/`[^`]* [^`]*[^`\s] *`/g, ' COMMAND ')
    .replace(QUOTED, (quote) => (/FILE|SCRIPT|^. *(?:NEW|\S* FOLDER) *.$/.test(quote) ? quote : ' TEXT '))
}

function literally(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
}

function kindOfFile(path: string): 'FILE' | 'SCRIPT' {
  return SCRIPT.test(path) ? 'SCRIPT' : 'FILE'
}

function onlyOne(paths: readonly string[], name: string): string | undefined {
  const [path, another] = paths.filter((other) => other.endsWith(`/${name}`))
  return another === undefined ? path : undefined
}

/** The start and end of each stretch of so many pieces, the longest first. */
function* stretchesOf(count: number): Generator<[number, number]> {
  for (let length = count; length > 0; length--) {
    for (let start = 0; start + length <= count; start++) yield [start, start + length]
  }
}

function statOf(path: string) {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    // Such as a word that is too long for a name.
    return undefined
  }
}
