/**
 * What may be done about a failure. A `transient` one is retried up to the limit. A `doubtful` one, such as an empty
 * reply or a refused connection, seldom passes and is retried twice. `overflow` and `images` need another request.
 */
export type FailureKind = 'transient' | 'doubtful' | 'overflow' | 'images' | 'fatal'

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

  /** What a caller needs in order to try a smaller request. */
  get sizing(): { overflow: boolean; contextWindow?: number | undefined } {
    return { overflow: this.kind === 'overflow', contextWindow: this.details.contextWindow }
  }
}

export function isImageRejection(error: unknown): boolean {
  return error instanceof ApiError && error.kind === 'images'
}
