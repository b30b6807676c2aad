import { ordersRepair, removalClause, swapIn } from '../request.ts'
import { type Draft, fitsOneOf, hasOnlyWordsOf, type Setting } from './draft.ts'
import { mendsOf } from './slips.ts'

/** A longer line is a paragraph, of which a part may be quoted. */
const MAX_LINE_LENGTH = 120
const FILLER = /[\w./-]*\.[a-z]\w*|\b(?:the|line|row|from|and|list|out|off|has|for|that|please|set)\b/gi
/** What a line sets or is about: the name before `=` or `:`, or the first field of a row. */
const KEY = /^[^#;=:：,，]+(?=[=:：,，])/
const TO_A_FIGURE = /(?:\bto |[成为到] ?)\d/
const SYNTAX_AT_END = /(?:<\/\w+>|["',;)\]}])+$/
/** A line that opens a block, imports or comments is seldom where a result goes wrong. */
const FRAME = /^\s*(?:#|\/\/|import\b|def\b)|\bfunction\b.*\{$|=> *\{$/
const PART_OF_LINE =
  /\b(?:remove|delete|drop) the (?:word|phrase|comma|sentence)\b|\bfrom (?:the \w+ )?line\b|个[字词]|句/i
const SWITCHES = 'true false yes no on off enabled disabled none null done x 0 1'

/** Tests an edit that is being written against the file as it was just read, and against the request. */
export function editTest({ request, made }: Setting): (draft: Draft) => boolean {
  const latest = made.findLast(({ error }) => !error)
  const path = latest?.name === 'read_file' ? String(latest.args.path) : undefined
  const text = latest?.result.replace(/\n?^\[Encoding: .*\]$/m, '') ?? ''
  const mends = path && ordersRepair(request) && !swapIn(request) ? mendsOf(path, text) : []
  return (draft) => {
    const { key, args } = draft
    if (args.path === path && mends.length > 0) {
      const fitting = mends.filter(([from]) => key === 'old_string' || from.trim() === args.old_string)
      return fitsOneOf(
        draft,
        fitting.map(([from, to]) => (key === 'old_string' ? from : to).trim()),
      )
    }
    if (key === 'new_string') return replacesTruly(draft, request)
    return key !== 'old_string' || args.path !== path || quotesTruly(draft, text, request)
  }
}

/** old_string is a whole line, and one that the request is about if its words tell. */
function quotesTruly(draft: Draft, text: string, request: string): boolean {
  const lines = text.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line))
  const swap = swapIn(request)
  const isRepair = ordersRepair(request)
  if (swap && (draft.args.replace_all || !text.includes(swap.from))) return fitsOneOf(draft, [swap.from])
  if (!isRepair && quotesWhatIsLacking(draft, text, request)) return true
  if (draft.args.new_string === '') return removesTruly(draft, text, request)
  if (draft.args.replace_all || lines.some(({ length }) => length > MAX_LINE_LENGTH)) return text.includes(draft.text)
  const having = lines.filter((line) =>
    swap ? line.includes(swap.from) : !isRepair || !FRAME.test(line) || /\bimport|导入/i.test(request),
  )
  const named = isRepair ? [] : mostLike(request, having, (line) => KEY.exec(line)?.[0] ?? '')
  const withFigure = TO_A_FIGURE.test(request) ? having.filter((line) => /\d/.test(line)) : []
  const meant = [named, withFigure].find(({ length }) => length > 0) ?? having
  return fitsOneOf(
    draft,
    meant.map((line) => line.trim()),
  )
}

/** What is removed is the line that the user means, unless they mean a part of it. */
function removesTruly(draft: Draft, text: string, request: string): boolean {
  const likeIn = (words: string) => mostLike(words, text.split('\n'), (line) => line)
  const found = [atPlace(request, text), likeIn(removalClause(request)), likeIn(request)]
  const meant = found.find((lines) => lines?.length) ?? []
  const isList =
    meant.some((line) => /\S(?:, |、).*(?:, |、)/.test(line)) && !/\b(?:line|row|entry)\b|[行条]/i.test(request)
  if (isList || PART_OF_LINE.test(request)) return text.includes(draft.text) && !draft.text.includes('\n')
  return (
    meant.length === 0 ||
    fitsOneOf(
      draft,
      meant.map((line) => withBreak(line, text)),
    )
  )
}

/** What the user names and the file lacks has to fail as such, and not be bent into an edit of something else. */
function quotesWhatIsLacking(draft: Draft, text: string, request: string): boolean {
  const start = /^\W*([a-z]{3,})/i.exec(draft.text)?.[1] ?? /^\p{Script=Han}+/u.exec(draft.text)?.[0].slice(0, 2)
  return (
    start !== undefined &&
    request.toLowerCase().includes(start.toLowerCase()) &&
    !text.toLowerCase().includes(start.toLowerCase())
  )
}

/** The line that "the last line" or "line 3" means. */
function atPlace(request: string, text: string): string[] | undefined {
  const [, number] = /\bline (\d+)\b|第 ?(\d+) ?行/i.exec(request)?.filter(Boolean) ?? []
  const first = /\b(?:first|top) (?:line|row)\b|第一行/i.test(request) ? 0 : undefined
  const index = /\b(?:last|bottom) (?:line|row)\b|最后一行/i.test(request) ? -1 : number ? Number(number) - 1 : first
  const line = index === undefined ? undefined : text.split('\n').at(index)
  return line === undefined ? undefined : [line]
}

/** The lines whose `part` has most of the request's words, if any has one. */
function mostLike(request: string, lines: readonly string[], part: (line: string) => string): string[] {
  const asked = termsOf(request.replace(FILLER, ' '))
  const scores = lines.map((line) => [...termsOf(part(line))].filter((term) => asked.has(term)).length)
  const best = Math.max(1, ...scores)
  return lines.filter((_, index) => scores[index] === best)
}

/** Words, also within `fontSize`, and in Chinese each pair of characters. */
function termsOf(text: string): Set<string> {
  const words = text.match(/\d+|[A-Z]?[a-z]{2,}|[A-Z]{3,}/g) ?? []
  const pairs = [...text.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = '']) => pair)
  return new Set([...words.map((word) => word.toLowerCase().replace(/(?<=...)s$/, '')), ...pairs])
}

/** The last line may have no line break of its own. */
function withBreak(line: string, text: string): string {
  return text.endsWith(`\n${line}`) ? `\n${line}` : `${line}\n`
}

/** new_string brings in nothing that was not asked for. */
function replacesTruly(draft: Draft, request: string): boolean {
  const { text, isClosed, args } = draft
  const quote = args.old_string
  if (typeof quote !== 'string') return true
  const swap = swapIn(request)
  const parts = swap ? quote.split(swap.from) : []
  if (swap && parts.length === 2) return fitsOneOf(draft, [parts.join(swap.to)])
  // A model that sees no fault must be free to change nothing. Past the end of the line, it goes on with the next one.
  if (ordersRepair(request))
    return !text.startsWith(quote) || /^(?:[:;,)\]}]| (?:[-+*/](?: \w*)?)?)?$/.test(text.slice(quote.length))
  if (isClosed && text === quote) return false
  if (isClosed && !text.endsWith(SYNTAX_AT_END.exec(quote)?.[0] ?? '')) return false
  if (text.includes('\n') || (draft.isEscaping && !/["\\\t]/.test(quote + request))) return false
  return hasOnlyWordsOf(
    `${quote} ${request} ${SWITCHES}`,
    text,
    isClosed,
    /\d/.test(request) ? /\d+|[a-z]+/gi : /[a-z]+/gi,
  )
}
