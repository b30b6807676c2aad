import { posix } from 'node:path'
import { pathsOf } from '../mentions.ts'
import { ordersRemoval } from '../request.ts'
import { hasOnlyWordsOf } from './copying.ts'
import type { Draft, Setting } from './draft.ts'
import { placesFor, wordsIn } from './path.ts'

/** The start of a program's name, and the scripts that it runs. */
const INTERPRETERS: [RegExp, RegExp][] = [
  [/^py/, /\.py$/],
  [/^node$/, /\.[cm]?[jt]s$/],
  [/^(?:ba)?sh$/, /\.sh$/],
]
const TAKES_PATHS = /^(?:cp|mv|bash|sh|python3|node|wc|du|\w+sum)$/
const CURRENT_USER = /\bmy user ?name\b|\blogged in as\b|\bcurrent user\b|当前.{0,3}用户/i
const EVERYTHING = /\b(?:all|everything|empty|clear out)\b|所有|全部|清空/i

export function commandsTruly(draft: Draft, setting: Setting): boolean {
  const { request, made, mentions } = setting
  const [program = '', ...words] = draft.text.split(' ')
  // Few systems still have a `python`, and the shell is in the working folder already.
  if (/^python |\/path\b/.test(draft.text) || (program === 'cd' && !/\bcd\b/.test(request))) return false
  // It would print $USER, which a service or a container may not have.
  if (program === 'echo' && CURRENT_USER.test(request)) return false
  if (program === 'rm') return ordersRemoval(request) && eachFits(words, draft.isClosed, removalTest(setting))
  if (!suitsScripts(program, pathsOf(mentions, 'SCRIPT'))) return false
  const isPlain = TAKES_PATHS.test(program) && !/['"|>&;]| -[cem]/.test(draft.text)
  if (!isPlain || made.length > 0 || mentions.length === 0) return true
  const known = namesIn(setting)
  const renamed = /^(?:cp|mv)$/.test(program) && words.length > 1 ? pathsOf(mentions, 'FILE', 'SCRIPT') : []
  return eachFits(
    words,
    draft.isClosed,
    (word, isWhole) => /^[-~.]|\*/.test(word) || isOneOf(known, word, isWhole) || isLike(renamed, word),
  )
}

type WordTest = (word: string, isWhole: boolean) => boolean

function eachFits(words: readonly string[], isClosed: boolean, test: WordTest): boolean {
  return words.every((word, index) => test(word, isClosed || index < words.length - 1))
}

function isOneOf(names: readonly string[], word: string, isWhole: boolean): boolean {
  return names.some((name) => (isWhole ? name === word : name.startsWith(word)))
}

/** Only the files that the user named are removed. With none named, only what the request's own words spell. */
function removalTest({ request, mentions }: Setting): WordTest {
  const named = mentions.flatMap(({ kind, path }) => (kind === 'FOLDER' || /^\.\w+$/.test(path) ? [] : path))
  const files = named.map((path) => (path.includes(' ') ? `'${path}'` : path)).flatMap((path) => path.split(' '))
  const source = `${request} ${pathsOf(mentions, 'FOLDER').join(' ')}`
  return (word, isWhole) => {
    if (files.length > 0) return isOneOf(files, word, isWhole)
    if (isWhole && /(?:^|\/)[*.]+$/.test(word) && !EVERYTHING.test(request)) return false
    return word.startsWith('-') || (!/^[/~]|\.\./.test(word) && hasOnlyWordsOf(source, word, isWhole, /[a-z\d]+/gi))
  }
}

/** A script is run by the program for its language, or by its path, and not by its bare name. */
function suitsScripts(program: string, scripts: readonly string[]): boolean {
  const [, ending] = INTERPRETERS.find(([start]) => start.test(program)) ?? []
  if (ending) return scripts.length === 0 || scripts.some((path) => ending.test(path) || !posix.extname(path))
  return program.length < 3 || !scripts.some((path) => !path.includes('/') && path.startsWith(program))
}

/** The paths that the request names, and its other words, each also as a folder or within one. */
function namesIn({ request, mentions }: Setting): string[] {
  const files = pathsOf(mentions, 'FILE', 'SCRIPT')
  const folders = [...pathsOf(mentions, 'FOLDER'), ...files.map(posix.dirname)]
  const elsewhere = mentions.flatMap(({ text, path }) => (text === path ? [] : text))
  const words = [...pathsOf(mentions, 'NEW'), ...wordsIn(request).filter((word) => !elsewhere.includes(word))]
  return [...files, ...folders, ...placesFor(words, folders), ...[...folders, ...words].map((name) => `${name}/`)]
}

/** A copy or a new name is often the old one with another ending, or in another folder. */
function isLike(paths: readonly string[], word: string): boolean {
  const isMoved = (path: string) => word.includes('/') && posix.basename(path).startsWith(posix.basename(word))
  return paths.some((path) => word.startsWith(path.replace(/\.\w+$/, '')) || isMoved(path))
}
