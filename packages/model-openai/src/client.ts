import { ModelError, type ModelReply, type ModelRequest } from '@tackle/host'
import { type Connection, withImageFallback } from '@tackle/host/internal'
import { ApiError, callApi, fetchModelNames, isImageRejection } from '@tackle/http'
import type { Limits } from '@tackle/http/limits'
import { requestBody } from './body.ts'
import { CompletionReader } from './reader.ts'
import { warnIfTruncated } from './truncation.ts'

export async function complete(request: ModelRequest, limits: Limits): Promise<ModelReply> {
  try {
    return await withImageFallback(request, (variant) => post(variant, limits), isImageRejection)
  } catch (error) {
    throw error instanceof ApiError ? new ModelError(error.message, error.sizing) : error
  }
}

export function listModels(connection: Connection, signal: AbortSignal, limits: Limits): Promise<string[]> {
  return fetchModelNames(connection, { path: 'models', headers: headersFor(connection), signal }, limits)
}

async function post(request: ModelRequest, limits: Limits): Promise<ModelReply> {
  const { signal, onRetry } = request
  const call = { path: 'chat/completions', headers: headersFor(request), body: requestBody(request), signal, onRetry }
  const reply = await callApi(request, { ...call, newReader: () => new CompletionReader(request) }, limits)
  warnIfTruncated(request, reply.usage)
  return reply
}

function headersFor({ apiKey }: Connection): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {}
}
