import type { IncomingHttpHeaders } from 'node:http'

/**
 * What may be done about a failure. A `transient` one is retried up to the limit. A `doubtful` one, such as an empty
 * reply or a refused connection, seldom passes and is retried twice. A `fatal` one ends the turn. The others go to the
 * host, as the kinds of its `ModelError`.
 */
export type FailureKind =
  | 'transient'
  | 'doubtful'
  | 'fatal'
  | 'unavailable'
  | 'overflow'
  | 'maybe_overflow'
  | 'images'
  | 'unparsed_call'
  | 'no_tools'

interface Details {
  status?: number | undefined
  /** The wait that the server asked for. */
  retryAfterMs?: number | undefined
  /** The context window, where the server named it. */
  contextWindow?: number | undefined
}

/** A request to a model API that failed. */
export class ApiError extends Error {
  override name = 'ApiError'
  readonly kind: FailureKind
  readonly details: Details

  constructor(kind: FailureKind, message: string, details: Details = {}) {
    super(message)
    this.kind = kind
    this.details = details
  }
}

/** What a provider's own error codes mean. */
export type ErrorCodes = Readonly<Record<string, 'overflow' | 'quota'>>

/** A server's own error, as it came. One within a reply has no status. `callApi` makes an `ApiError` of it. */
export class Refusal extends Error {
  readonly status: number | undefined
  readonly headers: IncomingHttpHeaders

  constructor(body: string, status?: number, headers: IncomingHttpHeaders = {}) {
    super(body)
    this.status = status
    this.headers = headers
  }
}
