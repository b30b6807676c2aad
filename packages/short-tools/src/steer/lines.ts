// Which lines of a file a request is about, as far as its words tell.

import { ordersRepair, removalClause, swapIn } from '../request.ts'

const FILLER = /[\w./-]*\.[a-z]\w*|\b(?:the|line|row|from|and|list|out|off|has|for|that|please|set)\b/gi
/** What a line sets or is about: the name before `=` or `:`, or the first field of a row. */
const KEY = /^[^#;=:：,，]+(?=[=:：,，])/
const TO_A_FIGURE = /(?:\bto |[成为到] ?)\d/
/** A line that opens a block, imports or comments is seldom where a result goes wrong. */
const FRAME = /^\s*(?:#|\/\/|import\b|def\b)|\bfunction\b.*\{$|=> *\{$/
const LIST = /\S(?:, |、).*(?:, |、)/
const PART_OF_LINE =
  /\b(?:remove|delete|drop) the (?:word|phrase|comma|sentence)\b|\bfrom (?:the \w+ )?line\b|个[字词]|句/i

/** The lines that a change may be in. */
export function linesToChange(request: string, text: string): string[] {
  const swap = swapIn(request)
  const isRepair = ordersRepair(request)
  const mayHoldFault = (line: string) => !isRepair || !FRAME.test(line) || /\bimport|导入/i.test(request)
  const lines = text.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line))
  const having = lines.filter((line) => (swap ? line.includes(swap.from) : mayHoldFault(line)))
  const named = isRepair ? [] : mostLike(request, having, (line) => KEY.exec(line)?.[0] ?? '')
  const withFigure = TO_A_FIGURE.test(request) ? having.filter((line) => /\d/.test(line)) : []
  return ([named, withFigure].find(({ length }) => length > 0) ?? having).map((line) => line.trim())
}

/** The lines that a removal may mean, each with its line break, or `'part'` if it is of less than a line. */
export function linesToRemove(request: string, text: string): string[] | 'part' {
  const likeIn = (words: string) => mostLike(words, text.split('\n'), (line) => line)
  const found = [atPlace(request, text), likeIn(removalClause(request)), likeIn(request)]
  const meant = found.find((lines) => lines?.length) ?? []
  const isList = meant.some((line) => LIST.test(line)) && !/\b(?:line|row|entry)\b|[行条]/i.test(request)
  return isList || PART_OF_LINE.test(request) ? 'part' : meant.map((line) => withBreak(line, text))
}

/** The one line with a figure that has more of the request's words than any other, and at least two. */
export function lineAskedAbout(request: string, text: string): string | undefined {
  const [line, another] = mostLike(request, text.split('\n'), (other) => other, 2)
  return line && !another && /\d/.test(line) && !line.startsWith('#') ? line : undefined
}

/** The line that "the last line" or "line 3" means. */
function atPlace(request: string, text: string): string[] | undefined {
  const [, number] = /\bline (\d+)\b|第 ?(\d+) ?行/i.exec(request)?.filter(Boolean) ?? []
  const first = /\b(?:first|top) (?:line|row)\b|第一行/i.test(request) ? 0 : undefined
  const index = /\b(?:last|bottom) (?:line|row)\b|最后一行/i.test(request) ? -1 : number ? Number(number) - 1 : first
  const line = index === undefined ? undefined : text.split('\n').at(index)
  return line === undefined ? undefined : [line]
}

/** The lines whose `part` has most of the request's words, if any has enough. */
function mostLike(request: string, lines: readonly string[], part: (line: string) => string, least = 1): string[] {
  const asked = termsOf(request.replace(FILLER, ' '))
  const scores = lines.map((line) => [...termsOf(part(line))].filter((term) => asked.has(term)).length)
  const best = Math.max(least, ...scores)
  return lines.filter((_, index) => scores[index] === best)
}

/** Words, also within `fontSize`, and in Chinese each pair of characters. */
function termsOf(text: string): Set<string> {
  const words = text.match(/\d+|[A-Z]?[a-z]{2,}|[A-Z]{3,}/g) ?? []
  const pairs = [...text.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = '']) => pair)
  return new Set([...words.map((word) => word.toLowerCase().replace(/(?<=...)(?:s|ed)$/, '')), ...pairs])
}

/** The last line may have no line break of its own. */
function withBreak(line: string, text: string): string {
  return text.endsWith(`\n${line}`) ? `\n${line}` : `${line}\n`
}
