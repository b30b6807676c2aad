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

/** A fault in a preset, a config file or an option. The message gives the cause and the fix; `where` is `file:line`. */
export class ConfigError extends Error {
  override name = 'ConfigError'
  readonly where: string | undefined

  constructor(message: string, options: ErrorOptions & { where?: string | undefined } = {}) {
    super(options.where ? `${options.where}: ${message}` : message, options)
    this.where = options.where
  }
}

/** A request that the model's server would not or could not answer, after any retries. */
export class ModelError extends Error {
  override name = 'ModelError'
  /** The request did not fit the context window. */
  readonly overflow: boolean
  /** The window, where the server's message gave it. */
  readonly contextWindow: number | undefined

  constructor(message: string, options: ErrorOptions & { overflow?: boolean; contextWindow?: number } = {}) {
    super(message, options)
    this.overflow = options.overflow ?? false
    this.contextWindow = options.contextWindow
  }
}

/** The `file:line` that threw, libraries and Node aside. */
export function originOf(error: unknown): string | undefined {
  const lines = error instanceof Error ? (error.stack ?? '').split('\n') : []
  const frame = lines.find((line) => /^\s+at .*:\d+/.test(line) && !/node_modules|node:/.test(line))
  return frame && /(?:\(|at )(?:file:\/\/)?([^()]+:\d+):\d+\)?$/.exec(frame)?.[1]
}
