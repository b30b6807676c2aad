import { ModelError, type ModelReply, type ModelRequest } from '@tackle/host'
import { ApiError, callApi } from '@tackle/http'
import type { Limits } from '@tackle/http/limits'
import { requestBody } from './body.ts'
import { CompletionReader } from './reader.ts'

export async function complete(request: ModelRequest, limits: Limits): Promise<ModelReply> {
  const { signal, onRetry, apiKey, baseUrl = '' } = request
  const headers: Record<string, string> = apiKey ? { authorization: `Bearer ${apiKey}` } : {}
  const newReader = () => new CompletionReader(request)
  const call = { path: 'chat/completions', headers, body: requestBody(request), newReader, signal, onRetry }
  return callApi({ ...request, baseUrl }, call, limits).catch((error) => {
    throw error instanceof ApiError ? new ModelError(error.message) : error
  })
}
