import { RequestError } from '@agentclientprotocol/sdk'
import { messageOf } from '@tackle/plumbing'
import { Refusal } from '@tackle/runtime'

export const ERROR = { invalid: -32602, not_found: -32002, conflict: -32600, failed: -32603, needsSetup: -32000 }

/** The SDK would answer "Internal error" and hide the cause in `data`, which editors do not show. */
export function asRequestError(error: unknown): RequestError {
  if (error instanceof RequestError) return error
  return new RequestError(ERROR[error instanceof Refusal ? error.code : 'failed'], messageOf(error))
}
