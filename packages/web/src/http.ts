import type { IncomingMessage, ServerResponse } from 'node:http'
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

/** A request that the server will not carry out. */
export class HttpError extends Error {
  readonly code: FailureCode

  constructor(code: FailureCode, message: string) {
    super(message)
    this.code = code
  }
}

export async function readBody<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const body = tryParseJson((await readText(request)) || '{}')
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
  const code = failureCodeOf(error)
  if (response.headersSent) response.destroy()
  else sendJson(response, { error: { code, message: messageOf(error) } } satisfies Failure, STATUS[code])
}

function failureCodeOf(error: unknown): FailureCode {
  if (error instanceof HttpError || error instanceof Refusal) return error.code
  return error instanceof ConfigError ? 'config' : 'failed'
}

/** Not `for await`: leaving that loop would destroy the socket before the refusal is sent. */
function readText(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const refuse = () => {
      const advice = 'Put the text in a file, and let the agent read it.'
      reject(new HttpError('too_large', `A request may have at most ${MAX_BODY_BYTES / 1024 / 1024} MB. ${advice}`))
    }
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return refuse()
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size > MAX_BODY_BYTES) refuse()
      else chunks.push(chunk)
    })
    request.on('end', () => resolve(Buffer.concat(chunks).toString())).on('error', reject)
  })
}
