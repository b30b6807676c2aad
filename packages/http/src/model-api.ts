import { ownCommand } from '@tackle/plumbing'
import { ApiError, type ErrorCodes, Refusal } from './api-error.ts'
import { diagnose } from './diagnose.ts'
import type { Limits } from './limits.ts'
import { proxyFor } from './proxy.ts'
import { type ReplyReader, readReply } from './read-reply.ts'
import { type RetryOptions, withRetries } from './retry.ts'

const MAX_MESSAGE_LENGTH = 700
/** Hiding a shorter key, a placeholder such as "none", would garble the message. */
const MIN_KEY_LENGTH = 7
const BROKEN_CONNECTION = /^(ECONNRESET|EPIPE|ECONNABORTED|HPE_)/
const NO_CONNECTION = /^(ECONNREFUSED|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)$/

/** A model server, and how to be let in. */
export interface Server {
  provider: {
    name: string
    keyVariable?: string | undefined
    headers?: Record<string, string> | undefined
    regions?: Record<string, string> | undefined
    quirks?: { errorCodes?: ErrorCodes } | undefined
  }
  baseUrl: string
  apiKey: string | undefined
}

export interface ApiCall<T> extends RetryOptions {
  /** Below the base URL. */
  path: string
  /** Default: the key as a bearer token. */
  headers?: Record<string, string>
  /** JSON to post, whole or in pieces. Without it the request is a GET. */
  body?: Buffer | Buffer[]
  /** Each try gets a new reader. */
  newReader(): ReplyReader<T>
}

/** Calls a model API, with retries. An `ApiError` names the server, the cause and the fix, and holds no key. */
export function callApi<T>(server: Server, call: ApiCall<T>, limits: Limits): Promise<T> {
  const url = new URL(server.baseUrl)
  const [path, query] = call.path.split('?')
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${path}`
  if (query) url.search += `${url.search ? '&' : ''}${query}`
  const { body, signal } = call
  const json = body && { 'content-type': 'application/json' }
  const headers = {
    'user-agent': 'tackle',
    ...json,
    ...(call.headers ?? bearerHeader(server)),
    ...server.provider.headers,
  }
  const options = { method: body ? 'POST' : 'GET', headers, body, signal }
  const tryOnce = () =>
    readReply(url, options, call.newReader(), limits).catch((error: unknown) => {
      signal.throwIfAborted()
      if (error instanceof Refusal) throw explain(diagnose(error, server.provider.quirks?.errorCodes), server, url)
      throw explain(error instanceof ApiError ? error : connectionFailure(error, url), server, url)
    })
  return withRetries(tryOnce, limits, call)
}

function bearerHeader({ apiKey }: Server): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {}
}

function connectionFailure(error: unknown, url: URL): ApiError {
  // A host with several addresses fails with one error for each, and no message of its own.
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error
  const { message, code }: NodeJS.ErrnoException = cause instanceof Error ? cause : new Error(String(cause))
  if (!code) return new ApiError('fatal', message)
  const said = message.includes(code) ? message : `${message} (${code})`
  if (BROKEN_CONNECTION.test(code)) return new ApiError('transient', `the connection broke: ${said}`)
  const proxy = proxyFor(url)
  const failed = `cannot connect${proxy ? ` through the proxy ${proxy.host}` : ''}: ${said}`
  if (NO_CONNECTION.test(code)) return new ApiError('doubtful', `${failed}. Check the address, and that it is running`)
  const advice = /CERT|SIGNATURE/.test(code) ? '. To trust a private authority, set NODE_EXTRA_CA_CERTS' : ''
  return new ApiError('fatal', failed + advice)
}

function explain(error: ApiError, server: Server, url: URL): ApiError {
  const { apiKey = '', provider } = server
  // Before the cut, which could leave half of a key.
  const keys = [apiKey, ...Object.values(provider.headers ?? {}).map((value) => value.replace(/^\w+ /, ''))]
  const clean = keys
    .filter((key) => key.length >= MIN_KEY_LENGTH)
    .reduce((text, key) => text.replaceAll(key, '[redacted]'), error.message)
    .replace(/\s+/g, ' ')
    .trim()
  const said = clean.length > MAX_MESSAGE_LENGTH ? `${clean.slice(0, MAX_MESSAGE_LENGTH)}…` : clean
  const message = `${provider.name} (${url.host}): ${said.replace(/\.$/, '')}. ${adviceFor(error, server, url)}`
  return new ApiError(error.kind, message.trim(), error.details)
}

function adviceFor({ kind, details: { status } }: ApiError, { apiKey, provider }: Server, url: URL): string {
  const fix = `${provider.keyVariable ? `Set ${provider.keyVariable}, or run` : 'Run'} "${ownCommand()} setup".`
  if (status === 401 && !apiKey) return `No API key was sent. ${fix}`
  if (status === 401) return `The API key was refused. ${fix} ${regionAdvice(provider)}`
  if (status === 403 && kind === 'fatal') return 'Check that the API key may use this model.'
  if (status === 404 && kind === 'fatal')
    return `Check the model's name, and the base URL: the path was ${url.pathname}.`
  if (status === 407) return 'The proxy wants a login. Give it in its URL: http://USER:PASSWORD@HOST:PORT.'
  return kind === 'overflow' ? "The conversation does not fit the model's context window." : ''
}

function regionAdvice({ name, regions }: Server['provider']): string {
  if (!regions) return ''
  return `A key works in one region: set providers.${name}.region to ${Object.keys(regions).join(' or ')}.`
}
