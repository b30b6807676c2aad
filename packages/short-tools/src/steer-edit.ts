import type { MadeCall } from './made-calls.ts'
import { lineToRemove, swapIn } from './request.ts'

const STRING = String.raw`(?:[^"\\]|\\[^])*`
const QUOTING = new RegExp(String.raw`"path": "(${STRING})", "old_string": "(${STRING}\\?)(")?`)
const REPLACING = new RegExp(String.raw`"old_string": "(${STRING})", "new_string": "(${STRING}\\?)(")?`)
/** A quote that starts with this much of a word in the file is of the file, and not of something that it lacks. */
const ANCHOR = /^\w{0,4}/

/** Tests an edit that is being written against the file as it was just read, and against the request. */
export function editsTruly(reply: string, made: readonly MadeCall[], request: string): boolean {
  return quotesTruly(reply, made, request) && replacesTruly(reply, request)
}

/** old_string stays within the file, and ends where a word or value does. */
function quotesTruly(reply: string, made: readonly MadeCall[], request: string): boolean {
  const [, path = '', quote = '', isClosed] = QUOTING.exec(reply) ?? []
  const latest = made.findLast((call) => !call.error && call.args.path === path)
  if (latest?.name !== 'read_file') return true
  const line = lineToRemove(request, latest.result)
  // It would quote a word of the line, or go on past its end.
  if (line) return isClosed ? quote === escaped(line) : escaped(line).startsWith(quote)
  const text = escaped(`${latest.result}\n`)
  if (request.includes(quote) || !text.includes(ANCHOR.exec(quote)?.[0] ?? '')) return true
  if (!text.includes(quote)) return false
  const endsWell = (after: string) => !/[=:] *$/.test(quote) && !(/(?<!\\)\w$/.test(quote) && /^\w/.test(after))
  return !isClosed || text.split(quote).slice(1).some(endsWell)
}

/** new_string changes something. Where the request gives the old value and the new, it changes nothing else. */
function replacesTruly(reply: string, request: string): boolean {
  const [, quote, replacement = '', isClosed] = REPLACING.exec(reply) ?? []
  if (quote === undefined) return true
  if (isClosed && replacement === quote) return false
  const swap = swapIn(request)
  const parts = swap ? quote.split(swap.from) : []
  if (!swap || parts.length !== 2 || swap.to.includes('\\')) return true
  const wanted = parts.join(swap.to)
  return isClosed ? replacement === wanted : wanted.startsWith(replacement)
}

function escaped(text: string): string {
  return JSON.stringify(text).slice(1, -1)
}
