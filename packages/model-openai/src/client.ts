import { ModelError, type ModelReply, type ModelRequest } from '@tackle/host'
import { type Connection, withImageFallback } from '@tackle/host/internal'
import { ApiError, callApi, fetchModelNames, isImageRejection } from '@tackle/http'
import type { Limits } from '@tackle/http/limits'
import { requestBody } from './body.ts'
import { CompletionReader } from './reader.ts'
import { warnIfTruncated } from './truncation.ts'

const TOOLS_WITHOUT_REASONING = /tools with reasoning_effort are not supported/i

export async function complete(request: ModelRequest, limits: Limits): Promise<ModelReply> {
  try {
    return await withImageFallback(request, (variant) => postWithTools(variant, limits), isImageRejection)
  } catch (error) {
    throw error instanceof ApiError ? new ModelError(error.message, error.sizing) : error
  }
}

export function listModels(connection: Connection, signal: AbortSignal, limits: Limits): Promise<string[]> {
  return fetchModelNames(connection, { path: 'models', headers: headersFor(connection), signal }, limits)
}

/** OpenAI's newer models reason by default, and on this API take tools only when told not to. */
async function postWithTools(request: ModelRequest, limits: Limits): Promise<ModelReply> {
  const { session, model, provider } = request
  const unreasoning = session.state('model-openai/unreasoning', () => new Set<string>())
  const plain = { ...request, provider: { ...provider, body: { ...provider.body, reasoning_effort: 'none' } } }
  if (unreasoning.has(model.label)) return post(plain, limits)
  try {
    return await post(request, limits)
  } catch (error) {
    const isUsersChoice = provider.body?.reasoning_effort !== undefined
    if (isUsersChoice || !(error instanceof ApiError) || !TOOLS_WITHOUT_REASONING.test(error.message)) throw error
    unreasoning.add(model.label)
    request.warn(`${model.label} cannot both reason and call tools on the chat-completions API, so reasoning is off.`)
    return post(plain, limits)
  }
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
