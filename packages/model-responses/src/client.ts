import type { Connection, ModelReply, ModelRequest } from '@tackle/host'
import { callApi, fetchModels, Limits } from '@tackle/http'
import type { LimitOverrides } from '@tackle/http/limits'
import { requestBody } from './body.ts'
import { ResponseReader } from './reader.ts'
import { warnOfDroppedFields } from './saved-fields.ts'

export async function complete(request: ModelRequest, overrides: LimitOverrides): Promise<ModelReply> {
  const { signal, onRetry } = request
  const call = { path: 'responses', body: requestBody(request), signal, onRetry }
  const newReader = () => new ResponseReader(request)
  const reply = await callApi(request, { ...call, newReader }, limitsFor(request, overrides))
  warnOfDroppedFields(request)
  return reply
}

export function describeModels(connection: Connection, signal: AbortSignal, overrides: LimitOverrides) {
  return fetchModels(connection, { path: 'models', signal }, limitsFor(connection, overrides))
}

/** The limits of the row that names the provider hold, unless this row sets others. */
function limitsFor({ provider }: Connection, overrides: LimitOverrides): Limits {
  return Limits.parse({ ...provider.limits, ...overrides })
}
