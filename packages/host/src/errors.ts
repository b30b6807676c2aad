export { ConfigError } from '@tackle/config'

/** Why a tool call failed. */
export type ErrorCode =
  | 'unknown_tool'
  | 'invalid_arguments'
  | 'denied'
  | 'not_approved'
  | 'timeout'
  | 'cancelled'
  | 'invalid_output'
  | 'failed'

/** Thrown by a tool to fail with a given code. Any other error has the code `failed`. */
export class ToolError extends Error {
  override name = 'ToolError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/**
 * Why a request failed.
 * - `overflow`: it did not fit the context window. `maybe_overflow`: it was refused over size, in words of no known kind.
 * - `unavailable`: the retries, the balance or the quota are spent, so a fallback model may take over.
 * - `images`, `no_tools`: the model does not take an image of the request, or tools.
 * - `unparsed_call`: the server could not read a call that its own model wrote.
 */
export type ModelErrorKind =
  'overflow' | 'maybe_overflow' | 'unavailable' | 'images' | 'no_tools' | 'unparsed_call' | 'other'

/** A request that the model's server would not or could not answer, after any retries. */
export class ModelError extends Error {
  override name = 'ModelError'
  readonly kind: ModelErrorKind
  /** The request did not fit the context window. */
  readonly overflow: boolean
  /** The window, where the server's message gave it. */
  readonly contextWindow: number | undefined
  /** The HTTP status, if there was one. */
  readonly status: number | undefined

  constructor(
    message: string,
    options: ErrorOptions & { kind?: ModelErrorKind; overflow?: boolean; contextWindow?: number; status?: number } = {},
  ) {
    super(message, options)
    this.kind = options.kind ?? (options.overflow ? 'overflow' : 'other')
    this.overflow = this.kind === 'overflow'
    this.contextWindow = options.contextWindow
    this.status = options.status
  }
}

/** The `file:line` that threw, libraries and Node aside. */
export function originOf(error: unknown): string | undefined {
  const lines = error instanceof Error ? (error.stack ?? '').split('\n') : []
  const frame = lines.find((line) => /^\s+at .*:\d+/.test(line) && !/node_modules|node:/.test(line))
  return frame && /(?:\(|at )(?:file:\/\/)?([^()]+:\d+):\d+\)?$/.exec(frame)?.[1]
}
