import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { ConfigError } from '@tackle/host'
import { messageOf, tryParseJson } from '@tackle/plumbing'
import { Refusal } from '@tackle/runtime'
import type * as z from 'zod'
import type { Failure, FailureCode } from './protocol.ts'

const MAX_BODY_BYTES = 1024 * 1024

const STATUS: Record<FailureCode, number> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  config: 422,
  failed: 500,
}

export interface Exchange {
  request: IncomingMessage
  response: ServerResponse
  query: Record<string, string>
  /** The part of the path that the route has a `*` for. */
  name: string
}

/** A handler gives the JSON to answer with, unless it has begun a stream. */
export type Routes = Record<string, (exchange: Exchange) => unknown>

/** A request that the server will not carry out. */
export class HttpError extends Error {
  readonly code: FailureCode

  constructor(code: FailureCode, message: string) {
    super(message)
    this.code = code
  }
}

export async function readBody<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const bytes = await readBytes(request, MAX_BODY_BYTES, 'Put the text in a file, and let the agent read it.')
  const body = tryParseJson(bytes.toString() || '{}')
  if (body === undefined) throw new HttpError('invalid', 'The body is not JSON.')
  return validate(body, schema)
}

export function validate<T>(value: unknown, schema: z.ZodType<T>): T {
  const checked = schema.safeParse(value)
  if (checked.success) return checked.data
  const problems = checked.error.issues.map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`)
  throw new HttpError('invalid', problems.join('; '))
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  const json = JSON.stringify(value, (_key, item) => (typeof item === 'bigint' ? String(item) : item))
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' }).end(json)
}

export function sendFailure(response: ServerResponse, error: unknown): void {
  const failure = failureOf(error)
  if (response.headersSent) response.destroy()
  else sendJson(response, failure, STATUS[failure.error.code])
}

export function refuseUpgrade(connection: Duplex, error: unknown): void {
  const failure = failureOf(error)
  const status = STATUS[failure.error.code]
  const head = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, 'content-type: application/json', 'connection: close']
  connection.end(`${head.join('\r\n')}\r\n\r\n${JSON.stringify(failure)}`, () => connection.destroy())
}

export function failureOf(error: unknown): Failure {
  return { error: { code: failureCodeOf(error), message: messageOf(error) } }
}

export function decodeName(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    throw new HttpError('invalid', `"${segment}" is not a properly encoded name.`)
  }
}

function failureCodeOf(error: unknown): FailureCode {
  if (error instanceof HttpError || error instanceof Refusal) return error.code
  return error instanceof ConfigError ? 'config' : 'failed'
}

/** Not `for await`: leaving that loop would destroy the socket before the refusal is sent. */
export function readBytes(request: IncomingMessage, maxBytes: number, advice: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = () => {
      reject(new HttpError('too_large', `A request may have at most ${maxBytes / 1024 / 1024} MB. ${advice}`))
    }
    if (Number(request.headers['content-length']) > maxBytes) return refuse()
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size > maxBytes) refuse()
      else chunks.push(chunk)
    })
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject)
  })
}
