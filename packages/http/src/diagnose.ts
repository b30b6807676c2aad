import type { IncomingHttpHeaders } from 'node:http'
import { ApiError, type FailureKind } from './api-error.ts'

const OVERFLOW = anyOf([
  /context[_ ](length|size|window)[_ ](has been )?exceeded|exceed_context_size_error|request_too_large/,
  /maximum (context|prompt|model) length|range of input length|reduce the length of the messages/,
  /(prompt|input) (is )?too long|context length of only|(greater than the|reached) context length/,
  /exceed(s|ed)? (the )?(available |model('s)? )?(context (window|limit|size|length)|maximum number of tokens)/,
  /exceeded model token limit|context window exceeds limit/,
])
const WINDOWS = [
  /maximum (?:context|prompt|model) length (?:is|of) \(?(\d[\d,]*)/i,
  /\d (?:tokens )?> (\d+)/,
  /n_ctx\W+(\d+)/,
  /input length should be \[\d+, ?(\d+)\]/i,
  /(?:context size|tokens allowed) \((\d+)/i,
  /context (?:length|window) of (?:only )?(\d[\d,]*)/i,
  /model token limit: (\d+)/,
]
const IMAGES = /image|\bvision\b|multi-?modal|content\W* must be a string/i
const NO_TOOLS = /does not support tools/i
const SPENT_QUOTA =
  /insufficient[_ ](quota|balance|credits)|credit balance|arrearage|exceeded your current quota|usage[_ ]limit/i
/** Qwen words its limit per minute as a spent quota and names no wait. Only this link in the message tells them apart. */
const LIMIT_PER_MINUTE = /error-code#token-limit/
const LIMIT_PER_MINUTE_WAIT_MS = 20_000
const FINAL_TYPES = /invalid_request|authentication|invalid_api_key|permission|not_found|billing/

/** Reads a server's refusal. One that comes within a stream has no status, unless its body gives one. */
export function diagnose(body: string, httpStatus?: number, headers: IncomingHttpHeaders = {}): ApiError {
  const status = httpStatus ?? (Number(/"(?:code|status)":\s*"?([45]\d\d)\b/.exec(body)?.[1]) || undefined)
  const retryAfterMs = waitAskedFor(headers, body)
  const said = `${httpStatus ? `HTTP ${httpStatus}` : 'an error in mid-reply'}: ${messageIn(body) || 'no reason given'}`
  const fail = (kind: FailureKind, advice = '', contextWindow?: number) =>
    new ApiError(kind, advice ? `${said.replace(/\.$/, '')}. ${advice}` : said, { status, retryAfterMs, contextWindow })

  if (status && status >= 300 && status < 400) {
    const target = headers.location?.replace(/\?.*/, '') ?? 'another address'
    return fail('fatal', `It redirects to ${target}, where no key is sent unasked. If that is right, set the base URL.`)
  }
  if (status === 401 || status === 403) return fail('fatal')
  if (status !== 429 && (status === 413 || OVERFLOW.test(body))) return fail('overflow', '', windowIn(body))
  // Some servers use the words of a spent quota for a limit per minute, and then say how long to wait.
  if (status === 402 || (SPENT_QUOTA.test(body) && retryAfterMs === undefined)) {
    const reset = Object.entries(headers).find(([name]) => /ratelimit.*reset/.test(name))?.[1]
    const when = reset ? ` It resets: ${describeReset(String(reset))}.` : ''
    return fail('fatal', `The account's balance or quota is spent.${when} Top it up, or choose another model.`)
  }
  if (NO_TOOLS.test(body)) return fail('fatal', 'Choose a model that can call tools.')
  const isTransient = status ? [408, 409, 429].includes(status) || status >= 500 : !FINAL_TYPES.test(body)
  // llama.cpp refuses an image with status 500.
  if (IMAGES.test(body) && (!isTransient || /not support/i.test(body))) return fail('images')
  return fail(isTransient ? 'transient' : 'fatal')
}

function messageIn(body: string): string {
  try {
    return findMessage(JSON.parse(body)) ?? body
  } catch {
    return /<title>([^<]*)/i.exec(body)?.[1] ?? body
  }
}

function findMessage(value: unknown): string | undefined {
  if (typeof value === 'string') return value
  if (Array.isArray(value)) return findMessage(value[0])
  if (typeof value !== 'object' || value === null) return undefined
  const { error, message, detail, metadata }: Record<string, unknown> = { ...value }
  // OpenRouter's own message says only that the provider failed.
  const upstream = typeof metadata === 'object' && metadata && 'raw' in metadata && findMessage(metadata.raw)
  const own = findMessage(message) ?? findMessage(error) ?? findMessage(detail)
  return upstream ? `${own}: ${messageIn(upstream)}` : own
}

function windowIn(body: string): number | undefined {
  const text = body.replaceAll('\\u003e', '>')
  const digits = WINDOWS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean)
  return Number(digits?.replaceAll(',', '')) || undefined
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

function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i')
}
