import { isDeepStrictEqual } from 'node:util'
import { type LoggedEvent, type Session, textOf } from '@tackle/host'
import { isObject, type JsonObject } from '@tackle/plumbing'
import { lastRequest, NOT_DONE } from './follow-through.ts'

const CALL_START = '<tool_call>'
const STRING = String.raw`(?:[^"\\]|\\[^])*`
const QUOTING = new RegExp(String.raw`"path": "(${STRING})", "old_string": "(${STRING}\\?)(")?`)
const UNCHANGED = new RegExp(String.raw`"old_string": "(${STRING})", "new_string": "\1"`)
const NAMING = /"name": "(\w*)/
const MADE_UP = /^\s*<(?:tool_r|notice)/
/** It says that it has looked, and not what it saw; or that it cannot speak Chinese. */
const EVASIVE = /^\s*(?:I (?:checked|showed|searched|looked|read)\b|对不起|抱歉)/
const DELETES_A_LINE = /\b(?:remove|delete)\b.*\bline\b|删.*行/i
/** A quote that has got this far is of the file, and not of something that the file lacks. */
const ANCHOR_LENGTH = 4

/** One call of the conversation, with its result. */
interface Made {
  name: string
  args: JsonObject
  result: string
  ok: boolean
  /** It ran, and did not succeed. */
  hasFailed: boolean
}

/** Keeps a model, token by token, from the mistakes that it does not get out of once it has made them. */
export function steering(session: Session): (reply: string) => boolean {
  const { request, events } = lastRequest(session)
  const made = callsIn(events)
  const latest = events.findLast(({ type }) => type === 'notice' || type === 'assistant')
  const mustCall = latest?.type === 'notice' && latest.text.startsWith(NOT_DONE)
  const [before, last] = made.slice(-2).map(({ name, args }) => [name, args])
  const mustAnswer = last !== undefined && isDeepStrictEqual(before, last)
  const mustRead = made.length === 1 && made[0]?.name === 'edit_file' && made[0].hasFailed
  return (reply) => {
    const isCall = CALL_START.startsWith(reply.trimStart().slice(0, CALL_START.length))
    if (mustCall ? !isCall : mustAnswer && isCall) return false
    if (mustRead && !'read_file'.startsWith(NAMING.exec(reply)?.[1] ?? '')) return false
    if (MADE_UP.test(reply) || EVASIVE.test(reply)) return false
    return !UNCHANGED.test(reply) && quotesTruly(reply, made, request)
  }
}

/** An edit's old_string stays within the file as it was just read, and ends where a word or value does. */
function quotesTruly(reply: string, made: Made[], request: string): boolean {
  const [, path = '', quote = '', isClosed] = QUOTING.exec(reply) ?? []
  const latest = made.findLast((call) => call.ok && call.args.path === path)
  if (latest?.name !== 'read_file' || request.includes(quote)) return true
  const text = JSON.stringify(`${latest.result}\n`).slice(1, -1)
  if (!text.includes(quote.slice(0, ANCHOR_LENGTH))) return true
  if (!text.includes(quote) || quotesTooMuch(quote, request)) return false
  const endsWell = (after: string) => !/[=:] *$/.test(quote) && !(/(?<!\\)\w$/.test(quote) && /^\w/.test(after))
  return !isClosed || text.split(quote).slice(1).some(endsWell)
}

/** Once it is copying, a model goes on past the line that it was to delete. */
function quotesTooMuch(quote: string, request: string): boolean {
  const [line = '', next] = quote.split('\\n')
  const words = line.match(/\p{L}{3,}/gu) ?? []
  return Boolean(next) && DELETES_A_LINE.test(request) && words.some((word) => request.includes(word))
}

function callsIn(events: readonly LoggedEvent[]): Made[] {
  return events.flatMap((event) => {
    if (event.type !== 'result') return []
    const call = events.find((other) => other.type === 'call' && other.id === event.id)
    const args = call?.type === 'call' && isObject(call.args) ? call.args : {}
    const { name, content, ok, error } = event
    return [{ name, args, result: textOf(content), ok, hasFailed: error?.code === 'failed' }]
  })
}
