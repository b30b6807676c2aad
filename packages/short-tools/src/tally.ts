// A small model reads a figure well, and can neither count nor add. So that is done for it.

import type { Job } from './jobs.ts'
import { isEmptyHanded, type MadeCall } from './made-calls.ts'

const COUNTING =
  /\b(?:how (?:many|often)|count|number of)\b|(?:几|多少)[个行条次项单笔人张]|[行个条次]数|统计|数一?[数下]/i
const ADDING = /\b(?:total|sum|add(?:s|ed)? up|altogether|average|mean)\b|合计|总[和共额计数]|一共|加起来|求和|平均/i
const FILE_NAME = /\S+\.[a-z]\w*/gi
const FILLER =
  /^(?:all|and|are|count(?:ing)?|does|files?|for|has|have|how|lines?|many|not|number|rows?|the|there|times|total|with)$/
const ENCODING = /^\[Encoding: .*\]$/m
/** A result that was cut short says so in brackets. */
const CUT = /^\[.* .*\]$/m
const FIGURE = /^-?\d+(?:\.\d+)?$/

/** What the request wants counted or added in a result. `jobs` are those that the request is like. */
export function tally(
  request: string,
  jobs: readonly Job[],
  { name, args, result }: Omit<MadeCall, 'error'>,
): string | undefined {
  // "How many eggs does it need?" asks for a figure that is written there.
  const isCount =
    asksForCount(request) &&
    (jobs.length === 0 || jobs.some(({ examples }) => examples.some(({ prompt }) => asksForCount(prompt))))
  if (name === 'glob_files' || name === 'list_files') return isCount ? countOfFiles(result) : undefined
  if (name !== 'read_file') return undefined
  const isOfRows = /\b(?:lines|rows|entries|records)\b|[行条笔]/.test(request)
  return (
    (!isOfRows && sumOfColumn(request, result)) ||
    (isCount ? countOfLines(request, result, String(args.path)) : undefined)
  )
}

function asksForCount(request: string): boolean {
  return COUNTING.test(request) && !/\b(?:words|characters|bytes)\b/i.test(request)
}

/** How many files a search or a listing has. */
function countOfFiles(result: string): string | undefined {
  return CUT.test(result) || isEmptyHanded(result) ? undefined : `That is ${linesOf(result).length} in all.`
}

/** How many lines of a file there are, or how many have what the request names. */
function countOfLines(request: string, result: string, path: string): string | undefined {
  const isTable = /\.[ct]sv$/i.test(path)
  const rows = linesOf(result).slice(isTable ? 1 : 0)
  if (rows.length < 2 || isCutRead(result)) return undefined
  const { term, found } = rowsNamed(request, rows)
  if (!term) return isTable ? `That is ${rows.length} rows below the header.` : `That is ${rows.length} in all.`
  // On a single line, it is the name of a figure that the line gives.
  return found.length > 1 ? `"${term}" is there ${found.length} times.` : undefined
}

/** The sum or the mean of a plain table's column of figures: the one that the request names, or else the last. */
function sumOfColumn(request: string, result: string): string | undefined {
  const lines = linesOf(result)
  if (!ADDING.test(request) || isCutRead(result) || result.includes('"')) return undefined
  const cellsOf = (line = '') => line.split(/[,\t]/).map((cell) => cell.trim())
  const names = cellsOf(lines[0]).some((cell) => FIGURE.test(cell)) ? [] : cellsOf(lines.shift())
  const columns = [...cellsOf(lines[0]).keys()].filter((at) =>
    lines.every((line) => FIGURE.test(cellsOf(line)[at] ?? '')),
  )
  // A notice may repeat the user's words, and never a file's.
  const isNamed = (at: number) => Boolean(names[at] && request.toLowerCase().includes(names[at].toLowerCase()))
  const column = columns.find(isNamed) ?? columns.at(-1)
  const { term, found } = rowsNamed(request, lines)
  if (column === undefined || found.length < 2) return undefined
  const sum = found.reduce((total, line) => total + Number(cellsOf(line)[column]), 0)
  const [kind, figure] = /average|mean|平均/i.test(request) ? ['average', sum / found.length] : ['total', sum]
  const subject = [kind, isNamed(column) && names[column], term && `for "${term}"`].filter(Boolean).join(' ')
  return `The ${subject} is ${Number(figure.toFixed(4))}.`
}

function isCutRead(result: string): boolean {
  return CUT.test(result.replace(ENCODING, ''))
}

function linesOf(result: string): string[] {
  return result
    .replace(ENCODING, '')
    .split('\n')
    .filter((line) => line.trim())
}

/** The rows that have the longest term of the request that any has, or else all. */
function rowsNamed(request: string, rows: readonly string[]): { term: string | undefined; found: readonly string[] } {
  const rowsWith = (term: string) => rows.filter((row) => row.toLowerCase().includes(term.toLowerCase()))
  const term = termsOf(request).find((other) => rowsWith(other).length > 0)
  return { term, found: term ? rowsWith(term) : rows }
}

/** What is in quotes, and then the words in the singular or any stretch of Chinese, the longest first. */
function termsOf(request: string): string[] {
  const quoted = /["“']([^"”']+)["”']/.exec(request)?.slice(1) ?? []
  const text = request.replace(FILE_NAME, ' ')
  const words = (text.match(/[a-z\d]{3,}/gi) ?? []).filter((word) => !FILLER.test(word.toLowerCase()))
  const singular = words.map((word) => word.replace(/(?<=\w{3})s$|(?<=warn)ings?$/i, ''))
  const stretches = (text.match(/\p{Script=Han}{2,}/gu) ?? []).flatMap(stretchesOf)
  return [...quoted, ...[...singular, ...stretches].sort((a, b) => b.length - a.length)]
}

function stretchesOf(run: string): string[] {
  const stretches: string[] = []
  for (let start = 0; start < run.length; start++) {
    for (let end = start + 2; end <= Math.min(run.length, start + 8); end++) stretches.push(run.slice(start, end))
  }
  return stretches
}
