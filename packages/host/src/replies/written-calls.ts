import { afterBrokenCall, afterClosers, OPENER, readMarkup, type WrittenCall } from './call-formats.ts'
import { outsideCode, withoutFence } from './code-spans.ts'

/** What the text of a reply is. `broken` is meant as a call, and cannot be run as it stands. */
export type Reading = { kind: 'answer' | 'broken' | 'made-up' } | { kind: 'calls'; prose: string; calls: WrittenCall[] }

const HARNESS_TAG = '(tool_response|tool_result|function_results|notice)'
const HARNESS_BLOCK = new RegExp(`<${HARNESS_TAG}>[\\s\\S]*?(?:</\\1>|$)`, 'g')
const STARTS_WITH_HARNESS_TAG = new RegExp(`^\\s*<${HARNESS_TAG}>`)
/** A server that does not know a template's last token lets it through. */
const END_TOKEN = /<(?:[|｜][\w▁]+[|｜]|\/s|end_of_turn)>$/
const BARE_CALL_START = /^\[?\s*\{\s*"name"\s*:\s*"([^"]+)"\s*,\s*"(?:arguments|parameters)"\s*:/

/** Tells calls that a model wrote as text from an answer that only quotes one. */
export function readText(reply: string, isOffered: (name: string) => boolean): Reading {
  const trimmed = reply.trim().replace(END_TOKEN, '').trimEnd()
  if (STARTS_WITH_HARNESS_TAG.test(trimmed) && /^(?:\s|<\/\w+>)*$/.test(trimmed.replace(HARNESS_BLOCK, ''))) {
    return { kind: 'made-up' }
  }
  const text = withoutFence(trimmed)
  return readBareJson(text, isOffered) ?? readEnding(text)
}

/** With no markup round it, only the name of an offered tool tells a call from an answer in JSON. */
function readBareJson(text: string, isOffered: (name: string) => boolean): Reading | undefined {
  if (!/^\[?\s*\{/.test(text)) return undefined
  const { calls, rest } = readMarkup(text)
  if (rest === '' && calls.every(({ name, args }) => args !== undefined && isOffered(name))) {
    return { kind: 'calls', prose: '', calls }
  }
  const name = BARE_CALL_START.exec(calls.length === 0 ? text : rest.trim())?.[1]
  const hasStrayBrackets = calls.length > 0 && /^[\s\]}]+$/.test(rest) && calls.every((call) => isOffered(call.name))
  return hasStrayBrackets || (name !== undefined && isOffered(name)) ? { kind: 'broken' } : undefined
}

function readEnding(text: string): Reading {
  if (!OPENER.test(text)) return { kind: 'answer' }
  let proseFrom = 0
  for (const { index } of outsideCode(text, OPENER)) {
    if (index < proseFrom) continue
    const { calls, rest } = readMarkup(text.slice(index))
    if (rest === '' && calls.length > 0) return { kind: 'calls', prose: text.slice(0, index).trim(), calls }

    const after = calls.length > 0 && !goesOnAsMarkup(rest) ? afterClosers(rest) : afterBrokenCall(rest)
    if (after.trim() === '') return { kind: 'broken' }
    // It is no quotation when the model has gone on to tell the outcome that it expects.
    if (STARTS_WITH_HARNESS_TAG.test(after)) return { kind: 'made-up' }
    if (index === 0 && /^ *\r?\n|^\P{L}*$/u.test(after)) return { kind: 'broken' }
    proseFrom = text.length - after.length
  }
  return { kind: 'answer' }
}

function goesOnAsMarkup(rest: string): boolean {
  const next = afterClosers(rest).trimStart()
  return /^[,{}[\]]|^<[^>]*$/.test(next) || next.search(OPENER) === 0
}
