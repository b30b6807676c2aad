import type { IncomingHttpHeaders } from 'node:http'
import { isObject, tryParseJson } from '@tackle/plumbing'
import { ApiError, type ErrorCodes, type FailureKind, type Refusal } from './api-error.ts'
import * as words from './wordings.ts'

/** Qwen words its limit per minute as a spent quota and names no wait. Only this link in the message tells them apart. */
const LIMIT_PER_MINUTE = /error-code#token-limit/
const LIMIT_PER_MINUTE_WAIT_MS = 20_000
const FINAL_TYPES = /invalid_request|invalid_prompt|authentication|invalid_api_key|permission|not_found|billing/
const FEWER_TOOLS = 'Offer fewer tools: hide some with "deny" or "allow" in a policy (--policy FILE).'

/** Says what kind of failure a refusal is, and what the user can do. */
export function diagnose(refusal: Refusal, codes: ErrorCodes = {}): ApiError {
  const { message: body, status: httpStatus, headers } = refusal
  const status = httpStatus ?? (Number(/"(?:code|status)":\s*"?([45]\d\d)\b/.exec(body)?.[1]) || undefined)
  const retryAfterMs = waitAskedFor(headers, body)
  const message = messageIn(body)
  const said = `${httpStatus ? `HTTP ${httpStatus}` : 'an error in mid-reply'}: ${message || 'no reason given'}`
  const fail = (kind: FailureKind, advice = '', contextWindow?: number) =>
    new ApiError(kind, advice ? `${said.replace(/\.$/, '')}. ${advice}` : said, { status, retryAfterMs, contextWindow })
  const meaning = codes[/"code":\s*"?(\w+)/.exec(body)?.[1] ?? '']

  if (status && status >= 300 && status < 400) {
    const target = headers.location?.replace(/\?.*/, '') ?? 'another address'
    return fail('fatal', `It redirects to ${target}, where no key is sent unasked. If that is right, set the base URL.`)
  }
  if (status === 401) return fail('fatal')
  if (meaning === 'overflow' || status === 413 || (status !== 429 && words.OVERFLOW.test(body))) {
    return fail('overflow', '', words.windowIn(body))
  }
  // Some servers use the words of a spent quota for a limit per minute, and then say how long to wait.
  const isSpent = words.isSpent(`${message} ${body}`) && retryAfterMs === undefined
  if (meaning === 'quota' || status === 402 || isSpent) return fail('unavailable', spentAdvice(headers))
  if (status === 403) return fail('fatal')
  if (words.NO_TOOLS.test(body)) return fail('no_tools', 'Choose a model that can call tools.')
  if (words.TOO_MANY_TOOLS.test(message)) return fail('fatal', FEWER_TOOLS)
  if (words.UNPARSED_CALL.test(body)) return fail('unparsed_call')
  if (words.HISTORY_RULE.test(message)) return fail('fatal')

  const isTransient = status ? [408, 409, 429].includes(status) || status >= 500 : !FINAL_TYPES.test(body)
  const isBadRequest = !isTransient && (!status || status === 400 || status === 422)
  // llama.cpp refuses an image with status 500. Doubao's overflow speaks of the tokens of images and text.
  const isAboutImages = words.IMAGES.test(`${message} ${body}`) && !/tokens/i.test(message)
  if (isAboutImages && (!isTransient || /not support/i.test(body))) return fail('images')
  if (isBadRequest && words.isAboutSize(message)) return fail('maybe_overflow')
  if (headers['x-should-retry'] === 'true') return fail('transient')
  if (!isTransient) return fail('fatal')
  return fail(headers['x-should-retry'] === 'false' ? 'unavailable' : 'transient')
}

function spentAdvice(headers: IncomingHttpHeaders): string {
  const reset = Object.entries(headers).find(([name]) => /ratelimit.*reset/.test(name))?.[1]
  const when = reset ? ` It resets: ${describeReset(String(reset))}.` : ''
  return `The account's balance or quota is spent.${when} Top it up, or choose another model.`
}

function messageIn(body: string): string {
  return findMessage(tryParseJson(body)) ?? /<title>([^<]*)/i.exec(body)?.[1] ?? body
}

function findMessage(value: unknown): string | undefined {
  if (typeof value === 'string') return value
  if (Array.isArray(value)) return findMessage(value[0])
  if (!isObject(value)) return undefined
  const { error, message, detail, metadata } = value
  // OpenRouter's own message says only that the provider failed.
  const upstream = isObject(metadata) && findMessage(metadata.raw)
  const own = findMessage(message) ?? findMessage(error) ?? findMessage(detail)
  return upstream ? `${own}: ${messageIn(upstream)}` : own
}

function waitAskedFor(headers: IncomingHttpHeaders, body: string): number | undefined {
  const after = headers['retry-after'] || undefined
  const waits = [
    Number(headers['retry-after-ms'] || undefined),
    Number(after) * 1000,
    Date.parse(after ?? '') - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
    LIMIT_PER_MINUTE.test(body) ? LIMIT_PER_MINUTE_WAIT_MS : Number.NaN,
  ]
  const wait = waits.find(Number.isFinite)
  return wait && Math.max(0, wait)
}

/** Servers give a time since 1970 in seconds or milliseconds, a date, or a duration such as "6m0s". */
function describeReset(value: string): string {
  return /^(\d{10}|\d{13})$/.test(value) ? new Date(Number(value.padEnd(13, '0'))).toLocaleString() : value
}
