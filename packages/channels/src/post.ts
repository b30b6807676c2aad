import { text as readText } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { send } from '@tackle/http'
import { codeOf, isObject, messageOf, tryParseJson } from '@tackle/plumbing'
import type { Attachment, PostOptions } from './channel-type.ts'

const TIMEOUT_MS = 30_000
const MAX_TRIES = 3
const DEFAULT_WAIT_SECONDS = 5
const MAX_WAIT_SECONDS = 60
const SHOWN_CHARACTERS = 300

/** Only a 429 is tried again: after any other fault the message may have arrived. */
export async function post(url: string | URL, options: PostOptions, signal: AbortSignal): Promise<unknown> {
  for (let tries = 1; ; tries++) {
    const { status, retryAfter, text } = await exchange(new URL(url), options, signal)
    const answer = tryParseJson(text) ?? text
    if (status >= 200 && status < 300) return answer
    const reason = `it answered ${status} ${text.replace(/\s+/g, ' ').slice(0, SHOWN_CHARACTERS)}`.trim()
    if (status === 410) throw new Error(`${reason}. It is gone for good: remove it from the config.`)
    if (status !== 429) throw new Error(reason)
    const seconds = waitAskedIn(answer) ?? (Number(retryAfter) || DEFAULT_WAIT_SECONDS)
    if (tries === MAX_TRIES || seconds > MAX_WAIT_SECONDS) throw new Error(`${reason}. Try again in ${seconds} s.`)
    await sleep(seconds * 1000, undefined, { signal })
  }
}

export function formOf(fields: Record<string, string>, files: Record<string, Attachment>): FormData {
  const form = new FormData()
  for (const [name, value] of Object.entries(fields)) form.set(name, value)
  for (const [name, file] of Object.entries(files)) form.set(name, new Blob([new Uint8Array(file.bytes)]), file.name)
  return form
}

async function exchange(url: URL, options: PostOptions, outer: AbortSignal) {
  const { method = 'POST', timeoutMs = TIMEOUT_MS } = options
  const { type, body } = await encode(options.body)
  const headers = { 'content-type': type, 'content-length': String(body.length), ...options.headers }
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(), timeoutMs)
  try {
    const response = await send(url, { method, headers, body, signal: AbortSignal.any([outer, deadline.signal]) })
    const text = await readText(response)
    return { status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'], text }
  } catch (error) {
    outer.throwIfAborted()
    if (deadline.signal.aborted) throw new Error(`${url.host} gave no answer in ${timeoutMs / 1000} s`)
    throw new Error(`${url.host} cannot be reached (${codeOf(error) ?? messageOf(error)}). Check the address.`)
  } finally {
    clearTimeout(timer)
  }
}

async function encode(body: unknown): Promise<{ type: string; body: Buffer }> {
  if (Buffer.isBuffer(body)) return { type: 'application/octet-stream', body }
  if (typeof body === 'string') return { type: 'text/plain; charset=utf-8', body: Buffer.from(body) }
  if (body instanceof URLSearchParams || body instanceof FormData) {
    const encoded = new Response(body)
    return { type: encoded.headers.get('content-type') ?? '', body: Buffer.from(await encoded.arrayBuffer()) }
  }
  return { type: 'application/json; charset=utf-8', body: Buffer.from(JSON.stringify(body)) }
}

/** Discord gives the seconds at the top of the body, and Telegram under `parameters`. */
function waitAskedIn(answer: unknown): number | undefined {
  if (!isObject(answer)) return undefined
  return typeof answer.retry_after === 'number' ? answer.retry_after : waitAskedIn(answer.parameters)
}
