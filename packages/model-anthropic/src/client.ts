import type { Connection, ModelReply, ModelRequest } from '@tackle/host'
import { callApi, fetchModels } from '@tackle/http'
import { requestBody } from './body.ts'
import type { Config } from './config.ts'
import { MessageReader } from './reader.ts'

const API_VERSION = '2023-06-01'

export function complete(request: ModelRequest, config: Config): Promise<ModelReply> {
  const { signal, onRetry, onDelta } = request
  const call = { ...endpoint(request, 'messages'), body: requestBody(request, config.maxOutputTokens), signal, onRetry }
  return callApi(request, { ...call, newReader: () => new MessageReader(onDelta) }, config)
}

export function describeModels(connection: Connection, signal: AbortSignal, config: Config) {
  return fetchModels(connection, { ...endpoint(connection, 'models?limit=1000'), signal }, config)
}

/** A base URL for this API is given with its /v1 as often as without. */
function endpoint({ baseUrl, apiKey }: Connection, path: string) {
  return {
    path: /\/v1\/*$/.test(new URL(baseUrl).pathname) ? path : `v1/${path}`,
    headers: { 'anthropic-version': API_VERSION, ...(apiKey && { 'x-api-key': apiKey }) },
  }
}
