import { ordersRepair, swapIn } from '../request.ts'
import { hasOnlyWordsOf } from './copying.ts'
import { type Draft, fitsOneOf, type Setting } from './draft.ts'
import { linesToChange, linesToRemove } from './lines.ts'
import { mendsOf } from './slips.ts'

/** A longer line is a paragraph, of which a part may be quoted. */
const MAX_LINE_LENGTH = 120
const SYNTAX_AT_END = /(?:<\/\w+>|["',;)\]}])+$/
/** What a repair may add at the end of a line: one mark, or an operator and a word. */
const SHORT_ENDING = /^(?:[:;,)\]}]| (?:[-+*/](?: \w*)?)?)?$/
const SWITCHES = 'true false yes no on off enabled disabled none null done x 0 1'

type DraftTest = (draft: Draft) => boolean

/** Tests an edit that is being written against the file as it was just read, and against the request. */
export function editTest({ request, made }: Setting): DraftTest {
  const latest = made.findLast(({ error }) => !error)
  const path = latest?.name === 'read_file' ? String(latest.args.path) : undefined
  const text = (path && latest?.result.replace(/\n?^\[Encoding: .*\]$/m, '')) || ''
  const mends = path && ordersRepair(request) && !swapIn(request) ? mendsOf(path, text) : []
  const quotesTruly = quoteTest(text, request)
  return (draft) => {
    const { key, args } = draft
    if (args.path === path && mends.length > 0) {
      const fitting = mends.filter(([from]) => key === 'old_string' || from.trim() === args.old_string)
      const texts = fitting.map(([from, to]) => (key === 'old_string' ? from : to).trim())
      return fitsOneOf(draft, texts)
    }
    if (key === 'new_string') return replacesTruly(draft, request)
    return key !== 'old_string' || args.path !== path || quotesTruly(draft)
  }
}

/** old_string is a whole line, and one that the request is about if its words tell. */
function quoteTest(text: string, request: string): DraftTest {
  const swap = swapIn(request)
  const [asked, written] = [request.toLowerCase(), text.toLowerCase()]
  const hasParagraphs = text.split('\n').some(({ length }) => length > MAX_LINE_LENGTH)
  const toChange = linesToChange(request, text)
  const toRemove = linesToRemove(request, text)
  return (draft) => {
    const { replace_all: replacesAll, new_string: replacement } = draft.args
    if (swap && (replacesAll || !text.includes(swap.from))) return fitsOneOf(draft, [swap.from])
    // What the user names and the file lacks has to fail as such, and not be bent into an edit of something else.
    const start = firstWordOf(draft.text)
    if (start && !ordersRepair(request) && asked.includes(start) && !written.includes(start)) return true
    if (replacement !== '') return replacesAll || hasParagraphs ? text.includes(draft.text) : fitsOneOf(draft, toChange)
    if (toRemove === 'part') return text.includes(draft.text) && !draft.text.includes('\n')
    return toRemove.length === 0 || fitsOneOf(draft, toRemove)
  }
}

function firstWordOf(text: string): string | undefined {
  return /^\W*([a-z]{3,})/i.exec(text)?.[1]?.toLowerCase() ?? /^\p{Script=Han}{1,2}/u.exec(text)?.[0]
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
  if (ordersRepair(request)) return !text.startsWith(quote) || SHORT_ENDING.test(text.slice(quote.length))
  if (isClosed && (text === quote || !text.endsWith(SYNTAX_AT_END.exec(quote)?.[0] ?? ''))) return false
  if (text.includes('\n') || (draft.isEscaping && !/["\\\t]/.test(quote + request))) return false
  // With no figure in the request, as in "double it", the model works one out.
  const word = /\d/.test(request) ? /\d+|[a-z]+/gi : /[a-z]+/gi
  return hasOnlyWordsOf(`${quote} ${request} ${SWITCHES}`, text, isClosed, word)
}
