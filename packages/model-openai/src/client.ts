import type { Connection, ModelReply, ModelRequest } from '@tackle/host'
import { callApi, fetchModels, type Limits, requireToolSupport } from '@tackle/http'
import { requestBody } from './body.ts'
import { CompletionReader } from './reader.ts'
import { warnIfTruncated } from './truncation.ts'

export async function complete(request: ModelRequest, limits: Limits): Promise<ModelReply> {
  const { provider, signal, onRetry } = request
  if (provider.quirks?.hasProps) await requireToolSupport(request)
  const call = { path: 'chat/completions', body: requestBody(request), signal, onRetry }
  const reply = await callApi(request, { ...call, newReader: () => new CompletionReader(request) }, limits)
  warnIfTruncated(request, reply.usage)
  return reply
}

export function describeModels(connection: Connection, signal: AbortSignal, limits: Limits) {
  return fetchModels(connection, { path: 'models', signal }, limits)
}
