import { isEmptyHanded } from './made-calls.ts'

const COUNTING = /\b(?:how (?:many|often)|count|number of)\b|(?:几|多少)[个行条次项单笔]|[行个条次]数|统计|数一?[数下]/i
const FILE_NAME = /\S*\.[a-z]\w*/gi
const FILLER =
  /^(?:and|are|count(?:ing)?|does|files?|for|has|have|how|lines?|many|not|number|rows?|the|there|times|with)$/
const EXTENSIONS = new Map(Object.entries({ markdown: '.md', python: '.py', javascript: '.js', text: '.txt' }))
const ENCODING = /^\[Encoding: .*\]$/m
/** A result that was cut short says so in brackets. */
const CUT = /^\[.* .*\]$/m

/** For a request to count, what there is to count in a result. A small model reads a figure well, and cannot count. */
export function tally(request: string, result: string, path: string): string | undefined {
  if (!COUNTING.test(request) || /\b(?:words|characters|bytes)\b/i.test(request)) return undefined
  const isTable = /\.[ct]sv$/i.test(path)
  const text = result.replace(ENCODING, '')
  const lines = text.split('\n').filter((line) => line.trim())
  const rows = lines.slice(isTable ? 1 : 0)
  if (rows.length < 2 || CUT.test(text) || isEmptyHanded(text)) return undefined
  const rowsWith = (term: string) => rows.filter((row) => row.toLowerCase().includes(term.toLowerCase())).length
  const term = termsOf(request).find(rowsWith)
  if (!term) return isTable ? `That is ${rows.length} rows below the header.` : `That is ${rows.length} in all.`
  // On a single line, it is the name of a figure that the line gives.
  return rowsWith(term) > 1 ? `"${term}" is there ${rowsWith(term)} times.` : undefined
}

/** What the request may be counting, the longest first: its words, and in Chinese any stretch of characters. */
function termsOf(request: string): string[] {
  const text = request.replace(FILE_NAME, ' ')
  const words = (text.match(/[a-z\d]{3,}/gi) ?? []).filter((word) => !FILLER.test(word.toLowerCase()))
  const stretches = (text.match(/\p{Script=Han}{2,}/gu) ?? []).flatMap(stretchesOf)
  return [...words.map(asWritten), ...stretches].sort((a, b) => b.length - a.length)
}

/** A word in the singular, and a kind of file as its extension. */
function asWritten(word: string): string {
  return EXTENSIONS.get(word.toLowerCase()) ?? word.replace(/(?<=\w{3})s$/, '')
}

function stretchesOf(run: string): string[] {
  const stretches: string[] = []
  for (let start = 0; start < run.length; start++) {
    for (let end = start + 2; end <= Math.min(run.length, start + 8); end++) stretches.push(run.slice(start, end))
  }
  return stretches
}
