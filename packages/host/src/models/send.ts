import { ApiError } from '@tackle/http/api-error'
import { isObject } from '@tackle/plumbing'
import { ModelError, type ModelErrorKind } from '../errors.ts'
import type { Session } from '../session/session.ts'
import type { Interceptor, ModelAdapter, ModelReply, ModelRequest, SendRequest } from './adapter.ts'
import { withImageFallback } from './images.ts'
import { withLessons } from './lessons.ts'

const MISSING_API_RECORD = 'models/missing-api'

/** The adapter of a provider, and that of the API to try first. */
export interface Adapters {
  usual: ModelAdapter
  preferred: ModelAdapter | undefined
}

/** Sends a request through the plugins' interceptors, then the host's own, to an adapter. */
export function sendRequest(
  request: ModelRequest,
  adapters: Adapters,
  interceptors: readonly Interceptor[],
): Promise<ModelReply> {
  const send = [...interceptors, withImageFallback, withLessons].reduceRight<SendRequest>(
    (next, interceptor) => (changed) => interceptor(changed, next),
    (changed) => overBestApi(changed, adapters),
  )
  return send(request)
}

async function overBestApi(request: ModelRequest, { usual, preferred }: Adapters): Promise<ModelReply> {
  if (!preferred) return over(usual, request)
  const { session } = request
  const { origin, pathname } = new URL(request.baseUrl)
  const route = `${preferred.api} ${origin}${pathname}`
  const missing = session.state(MISSING_API_RECORD, () => loggedRoutes(session))
  if (missing.has(route)) return over(usual, request)
  try {
    return await over(preferred, request)
  } catch (error) {
    if (!isNotFound(error)) throw error
  }
  missing.add(route)
  const reply = await over(usual, request).catch((error: unknown) => {
    // Then it was the model that was not found, which says nothing of the API.
    if (isNotFound(error)) missing.delete(route)
    throw error
  })
  session.record(MISSING_API_RECORD, { version: 1, route })
  return reply
}

async function over(adapter: ModelAdapter, request: ModelRequest): Promise<ModelReply> {
  try {
    return await adapter.request(request)
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    const { status, contextWindow } = error.details
    throw new ModelError(error.message, { kind: kindOf(error), status, contextWindow })
  }
}

function kindOf({ kind }: ApiError): ModelErrorKind {
  if (kind === 'transient' || kind === 'doubtful') return 'unavailable'
  return kind === 'fatal' ? 'other' : kind
}

function isNotFound(error: unknown): boolean {
  return error instanceof ModelError && (error.status === 404 || error.status === 405)
}

function loggedRoutes(session: Session): Set<unknown> {
  const records = Array.from(session.eventsOf('plugin', MISSING_API_RECORD), ({ data }) => data)
  return new Set(records.filter(isObject).map(({ route }) => route))
}
