import { ModelError, type ModelReply, type ModelRequest } from '@tackle/host'
import { type Connection, withImageFallback } from '@tackle/host/internal'
import { ApiError, callApi, fetchModelNames, isImageRejection } from '@tackle/http'
import { requestBody } from './body.ts'
import type { Config } from './config.ts'
import { MessageReader } from './reader.ts'

const API_VERSION = '2023-06-01'
const STALE_THINKING = /invalid\W+signature|thinking\W+blocks?.*(cannot be modified|bound)/i

export async function complete(request: ModelRequest, config: Config): Promise<ModelReply> {
  try {
    return await withImageFallback(request, (variant) => postWithValidThinking(variant, config), isImageRejection)
  } catch (error) {
    throw error instanceof ApiError ? new ModelError(error.message, error.sizing) : error
  }
}

export function listModels(connection: Connection, signal: AbortSignal, config: Config): Promise<string[]> {
  return fetchModelNames(connection, { ...endpoint(connection, 'models?limit=1000'), signal }, config)
}

/** Thinking goes stale without a reset when a key in it is redacted or an image is dropped, and would then fail for ever. */
async function postWithValidThinking(request: ModelRequest, config: Config): Promise<ModelReply> {
  const { session, messages } = request
  const stale = session.state('model-anthropic/stale-thinking', () => new WeakSet<object>())
  const resetAt = Math.max(request.resetAt, messages.findLastIndex((message) => stale.has(message)) + 1)
  try {
    return await post({ ...request, resetAt }, config)
  } catch (error) {
    const last = messages.findLast(({ role }, index) => role === 'assistant' && index >= resetAt)
    if (!last || !(error instanceof ApiError) || !STALE_THINKING.test(error.message)) throw error
    stale.add(last)
    request.onRetry({
      attempt: 1,
      delayMs: 0,
      reason: 'the server refused its earlier thinking, which is now left out',
    })
    return postWithValidThinking(request, config)
  }
}

function post(request: ModelRequest, config: Config): Promise<ModelReply> {
  const { signal, onRetry, onDelta } = request
  const call = { ...endpoint(request, 'messages'), body: requestBody(request, config.maxOutputTokens), signal, onRetry }
  return callApi(request, { ...call, newReader: () => new MessageReader(onDelta) }, config)
}

/** A base URL for this API is given with its /v1 as often as without. */
function endpoint({ baseUrl, apiKey }: Connection, path: string) {
  return {
    path: /\/v1\/*$/.test(new URL(baseUrl).pathname) ? path : `v1/${path}`,
    headers: { 'anthropic-version': API_VERSION, ...(apiKey && { 'x-api-key': apiKey }) },
  }
}
