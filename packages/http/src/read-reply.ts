import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import { createParser } from 'eventsource-parser'
import { ApiError, Refusal } from './api-error.ts'
import type { Limits } from './limits.ts'
import { type SendOptions, send } from './send.ts'

const MAX_REPLY_CHARACTERS = 128 * 1024 * 1024
const MAX_ERROR_CHARACTERS = 64 * 1024
/** After its last event a response gets this long to end, which lets its connection be kept. */
const LINGER_MS = 200

/** Puts a reply together from its events. Any method may throw an `ApiError`. */
export interface ReplyReader<T> {
  /** `waiting` until the first token, and `finished` once the reply is whole, though more may follow until `closed`. */
  readonly state: 'waiting' | 'streaming' | 'finished' | 'closed'
  /** Sees the headers of a reply before any of it is read. */
  begin?(headers: IncomingHttpHeaders): Promise<void>
  /** Takes the data of one event, or the whole body if the server sent plain JSON. */
  read(data: string): void
  result(): T
}

/** Makes one request and reads its reply to the end, under the first-token and idle timeouts. */
export async function readReply<T>(url: URL, options: SendOptions, reader: ReplyReader<T>, limits: Limits): Promise<T> {
  const watchdog = new Watchdog(options.signal)
  watchdog.expect(limits.firstTokenTimeoutMs, 'firstTokenTimeoutMs')
  const isWhole = () => reader.state === 'finished' || reader.state === 'closed'
  try {
    const response = await send(url, { ...options, signal: watchdog.signal })
    const { statusCode = 0, headers } = response
    if (statusCode >= 300) throw new Refusal(await readStart(response), statusCode, headers)
    await reader.begin?.(headers).catch((error: unknown) => {
      response.destroy()
      throw error
    })
    await readEvents(response, reader, () => {
      if (reader.state === 'closed') watchdog.linger()
      else if (reader.state !== 'waiting') watchdog.expect(limits.idleTimeoutMs, 'idleTimeoutMs')
    })
  } catch (error) {
    options.signal.throwIfAborted()
    // A connection that breaks after the reply has cost nothing but the token counts.
    if (error instanceof ApiError || error instanceof Refusal || !isWhole()) throw watchdog.timeout ?? error
  } finally {
    watchdog.stop()
  }
  if (!isWhole()) throw new ApiError('transient', 'the reply broke off before its end')
  return reader.result()
}

/** Servers mislabel their replies, so the first character tells plain JSON from events. */
async function readEvents(response: IncomingMessage, reader: ReplyReader<unknown>, onEvent: () => void) {
  const parser = createParser({
    // A comment is no event, and so does not hold off the idle timeout.
    onEvent({ data }) {
      if (!data.trim() || reader.state === 'closed') return
      reader.read(data)
      onEvent()
    },
  })
  let first: string | undefined
  let plain = ''
  let size = 0
  for await (const text of textsOf(response)) {
    size += text.length
    if (size > MAX_REPLY_CHARACTERS) throw new ApiError('fatal', 'the reply is over 128 MB, and was dropped')
    first ??= /\S/.exec(text)?.[0]
    if (first === '<') throw new ApiError('fatal', 'it answered with a web page. Check the base URL')
    if (first === '{' || first === '[') plain += text
    else parser.feed(text)
  }
  // The last event may lack its blank line.
  if (!plain) return parser.feed('\n\n')
  reader.read(plain)
  // Some gateways refuse with status 200, in JSON of their own.
  if (reader.state === 'waiting') throw new ApiError('doubtful', `it sent this in place of a reply: ${plain}`)
}

/** The decoder drops a BOM. */
async function* textsOf(response: IncomingMessage): AsyncGenerator<string> {
  const decoder = new TextDecoder()
  for await (const bytes of response) yield decoder.decode(bytes, { stream: true })
}

async function readStart(response: IncomingMessage): Promise<string> {
  let body = ''
  try {
    for await (const text of textsOf(response)) {
      body += text
      if (body.length > MAX_ERROR_CHARACTERS) break
    }
  } catch {
    // The status says enough.
  }
  return body
}

/** Aborts a request when its caller does, or when the server stays silent for too long. */
class Watchdog {
  timeout: ApiError | undefined
  private readonly controller = new AbortController()
  readonly signal = this.controller.signal
  private readonly outer: AbortSignal
  private readonly abort = () => this.controller.abort()
  private timer: NodeJS.Timeout | undefined
  private setting: keyof Limits | undefined
  private isLingering = false

  constructor(outer: AbortSignal) {
    outer.throwIfAborted()
    this.outer = outer
    outer.addEventListener('abort', this.abort)
  }

  expect(ms: number, setting: keyof Limits): void {
    if (setting === this.setting) return void this.timer?.refresh()
    this.setting = setting
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      const advice = `If the model is that slow, raise ${setting} in its adapter's config`
      this.timeout = new ApiError('doubtful', `timed out: no token came for ${ms / 1000} s. ${advice}`)
      this.abort()
    }, ms)
  }

  linger(): void {
    if (this.isLingering) return
    this.isLingering = true
    clearTimeout(this.timer)
    this.timer = setTimeout(this.abort, LINGER_MS)
  }

  stop(): void {
    clearTimeout(this.timer)
    this.outer.removeEventListener('abort', this.abort)
  }
}
