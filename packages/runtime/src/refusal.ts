import { ConfigError } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'

type RefusalCode = 'invalid' | 'not_found' | 'conflict'

/** Something that the runtime will not do. A fault in a preset or a flag is a `ConfigError` instead. */
export class Refusal extends Error {
  readonly code: RefusalCode

  constructor(code: RefusalCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/** The host reports a session that is busy or in use as a plain error. */
export function asRefusal(error: unknown): never {
  if (error instanceof Refusal || error instanceof ConfigError) throw error
  throw new Refusal('conflict', messageOf(error), { cause: error })
}
