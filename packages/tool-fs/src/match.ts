import { commonEnds, countLines, describeLookAlikes, foldLookAlikes, nearestLines, spellOut } from '@tackle/text'
import type { Replacement } from '@tackle/workspace'
import { occurrences } from './occurrences.ts'

const MAX_LINES_LISTED = 20
const MAX_SPELLED_OUT = 2000
const HINTS: [RegExp, string][] = [
  [/^ *\d+\t/, ' Leave out the line numbers.'],
  [/\r/, ' Write each line end as LF: the file keeps its own, and an edit cannot change them.'],
  [/^(?![^\n]*\n)[^\n]*\\n/, ' If \\n is meant as a line break, send a real one.'],
]

export interface Edit {
  path: string
  old_string: string
  new_string: string
  replace_all?: boolean | undefined
}

export interface Matches {
  count: number
  /** In order, and made as they are asked for, since there may be millions. */
  replacements: Iterable<Replacement>
}

/** Where an edit applies in a text with LF line ends. Throws, saying how to mend the call, unless that is clear. */
export function findMatches(text: string, edit: Edit): Matches {
  const { path, old_string, new_string, replace_all } = edit
  const needsLf = old_string.includes('\r\n') && occurrences(text, old_string, false).next().done
  const sought = needsLf ? old_string.replaceAll('\r\n', '\n') : old_string
  // Overlapping matches are as ambiguous as any, but cannot all be replaced.
  const starts = () => occurrences(text, sought, !replace_all)
  const listed: number[] = []
  let count = 0
  for (const start of starts()) if (++count <= MAX_LINES_LISTED) listed.push(start)

  if (count === 0) return { count: 1, replacements: [matchLookAlike(text, sought, edit)] }
  if (count > 1 && !replace_all) {
    const lines = `${listed.map((start) => lineAt(text, start)).join(', ')}${count > listed.length ? ', …' : ''}`
    const advice = 'Add surrounding lines, or set replace_all.'
    throw new Error(`old_string occurs ${count} times in ${path} (lines ${lines}). ${advice}`)
  }
  function* replacements() {
    for (const start of starts()) yield { start, end: start + sought.length, text: new_string }
  }
  return { count, replacements: replacements() }
}

/** Takes the one passage that differs only in look-alike characters, if the edit leaves those alone. Else names them. */
function matchLookAlike(text: string, sought: string, { path, new_string }: Edit): Replacement {
  const notFound = `old_string was not found in ${path}.`
  const [folded, wanted] = [foldLookAlikes(text), foldLookAlikes(sought)]
  const [start, second] = wanted === '' ? [] : occurrences(folded, wanted, true)
  if (start === undefined) {
    const hint = HINTS.find(([pattern]) => pattern.test(sought))?.[1] ?? ''
    throw new Error(`${notFound} It must match exactly.${hint} ${nearestLines(text, sought)}`)
  }

  // Folding can shorten a line, but keeps the lines apart.
  const line = lineAt(folded, start)
  const lines = text.split('\n', line - 1 + countLines(sought)).slice(line - 1)
  const lineStart = line === 1 ? 0 : text.split('\n', line - 1).join('\n').length + 1
  const at = lineStart + start - (folded.slice(0, start).lastIndexOf('\n') + 1)
  const actual = text.slice(at, at + sought.length)
  const [head, tail] = commonEnds(sought, new_string)
  const changedIn = (passage: string) => passage.slice(head, passage.length - tail)
  const isAligned =
    actual.length === wanted.length && sought.length === wanted.length && foldLookAlikes(actual) === wanted
  if (second === undefined && isAligned && changedIn(actual) === changedIn(sought)) {
    return { start: at + head, end: at + sought.length - tail, text: changedIn(new_string) }
  }
  const passage = isAligned ? actual : lines.join('\n')
  const copy = `Copy from this, with its escapes: ${spellOut(passage.slice(0, MAX_SPELLED_OUT))}`
  throw new Error(
    `${notFound} The text at line ${line} looks the same, but ${describeLookAlikes(passage, sought)}. ${copy}`,
  )
}

function lineAt(text: string, offset: number): number {
  return countLines(text.slice(0, offset + 1))
}
