import type { Connection, ModelReply, ModelRequest } from '@tackle/host'
import { callApi, fetchModels, Limits } from '@tackle/http'
import type { LimitOverrides } from '@tackle/http/limits'
import { requestBody } from './body.ts'
import { ResponseReader } from './reader.ts'
import { warnOfDroppedFields } from './saved-fields.ts'

export async function complete(request: ModelRequest, overrides: LimitOverrides): Promise<ModelReply> {
  const { signal, onRetry, onDelta } = request
  const call = { path: 'responses', headers: headersFor(request), body: requestBody(request), signal, onRetry }
  const newReader = () => new ResponseReader(onDelta)
  const reply = await callApi(request, { ...call, newReader }, limitsFor(request, overrides))
  warnOfDroppedFields(request)
  return reply
}

export function describeModels(connection: Connection, signal: AbortSignal, overrides: LimitOverrides) {
  const call = { path: 'models', headers: headersFor(connection), signal }
  return fetchModels(connection, call, limitsFor(connection, overrides))
}

/** The limits of the row that names the provider hold, unless this row sets others. */
function limitsFor({ provider }: Connection, overrides: LimitOverrides): Limits {
  return Limits.parse({ ...provider.limits, ...overrides })
}

function headersFor({ apiKey }: Connection): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {}
}
