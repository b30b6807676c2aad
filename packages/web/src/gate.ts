import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { HttpError } from './http.ts'

export const LOOPBACK = '127.0.0.1'

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The page never turns a string into markup, and with these the browser would not let it.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
]

export const SECURITY_HEADERS = new Map([
  ['content-security-policy', CONTENT_POLICY.join('; ')],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['referrer-policy', 'no-referrer'],
  ['cache-control', 'no-store'],
])

/** Refuses a request made by another site, or through another name that resolves to this machine. */
export function requireOwnOrigin({ headers: { host, origin }, socket }: IncomingMessage): void {
  const own = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host)
  if (host === undefined || !own.includes(host)) {
    throw new HttpError('forbidden', `This server answers only to ${own.join(' and ')}.`)
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new HttpError('forbidden', 'This server answers only its own page.')
  }
}

export function requireToken({ headers }: IncomingMessage, token: string): void {
  // A page can give a WebSocket no header but that for its protocol.
  const protocol = headers.upgrade && headers['sec-websocket-protocol']
  const given = Buffer.from(headers.authorization ?? `Bearer ${protocol}`)
  const wanted = Buffer.from(`Bearer ${token}`)
  if (given.length === wanted.length && timingSafeEqual(given, wanted)) return
  throw new HttpError(
    'unauthorized',
    'The token is missing or out of date. Open the address that the server printed when it started.',
  )
}
