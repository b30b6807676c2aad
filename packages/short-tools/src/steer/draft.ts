import { isObject, type JsonObject, tryParseJson } from '@tackle/plumbing'
import type { MadeCall } from '../made-calls.ts'
import type { Mention } from '../mentions.ts'

const STRING = String.raw`(?:[^"\\]|\\[^])*`
const VALUE = String.raw`"${STRING}"|[\w.-]+`
const LAST_STRING = new RegExp(
  String.raw`"name": "([^"]*)", "arguments": \{((?:"\w+": (?:${VALUE}), )*)"(\w+)": "(${STRING})(\\?)(?:(")([^]*))?$`,
)
/** The start of another argument, or of the end of the call. */
const AFTER_STRING = /^(?:$|, ?$|, "[^"]*(?:$|"$|":)|\}$|\}\}(?:$|\]))/

/** What a call is tested against. */
export interface Setting {
  request: string
  made: readonly MadeCall[]
  mentions: readonly Mention[]
  cwd: string
}

/** The last text argument of a call that is being written. */
export interface Draft {
  tool: string
  /** The arguments before it. */
  args: JsonObject
  key: string
  text: string
  isClosed: boolean
  /** The arguments end after it. */
  isLast: boolean
  /** It stops within an escape, so its next character is one that needs that. */
  isEscaping: boolean
  /** What follows the text is JSON, and not code such as `+ os.name`. */
  isWellFormed: boolean
}

export function draftOf(reply: string): Draft | undefined {
  const [, tool, earlier = '', key = '', raw = '', backslash, quote, rest = ''] = LAST_STRING.exec(reply) ?? []
  if (tool === undefined) return undefined
  const args = tryParseJson(`{${earlier.slice(0, -2)}}`)
  const text = tryParseJson(`"${raw}"`)
  return {
    tool,
    args: isObject(args) ? args : {},
    key,
    text: typeof text === 'string' ? text : raw,
    isClosed: quote !== undefined,
    isLast: rest.startsWith('}'),
    isEscaping: backslash !== '',
    isWellFormed: typeof text === 'string' && AFTER_STRING.test(rest),
  }
}

/** Whether the argument is one of these texts, or can still become one. */
export function fitsOneOf({ text, isClosed, isEscaping }: Draft, texts: readonly string[]): boolean {
  const goesOn = (other: string) =>
    other.startsWith(text) && (!isEscaping || /["\\\n\t]/.test(other[text.length] ?? ''))
  return isClosed ? texts.includes(text) : texts.some(goesOn)
}
