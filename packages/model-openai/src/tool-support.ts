import type { IncomingHttpHeaders } from 'node:http'
import type { ModelRequest } from '@tackle/host'
import { ApiError, callApi, Limits, parseEvent, type ReplyReader } from '@tackle/http'
import * as z from 'zod'
import { headersFor } from './headers.ts'

const PROPS_TIMEOUT_MS = 10_000

const Props = z.object({ chat_template_caps: z.object({ supports_tools: z.boolean() }) })

export function isLlamaCpp({ server }: IncomingHttpHeaders): boolean {
  return server === 'llama.cpp'
}

/** llama.cpp drops the tools in silence when a model's template has no place for them. Only its /props tells. */
export async function requireToolSupport(request: ModelRequest): Promise<void> {
  const { session, model, baseUrl, provider, tools } = request
  if (tools.length === 0 || provider.toolCalls === 'native') return
  const known = session.state('model-openai/tool-support', () => new Map<string, boolean>())
  const key = `${baseUrl} ${model.name}`
  const isSupported = known.get(key) ?? (await askServer(request))
  known.set(key, isSupported)
  if (!isSupported) throw new ApiError('no_tools', `The chat template of ${model.label} has no place for tools.`)
}

/** A server that does not say is taken at its word that it takes tools. */
async function askServer(request: ModelRequest): Promise<boolean> {
  const { provider, apiKey, signal } = request
  const server = { provider, apiKey, baseUrl: request.baseUrl.replace(/\/v1\/*$/, '') }
  const limits = Limits.parse({ firstTokenTimeoutMs: PROPS_TIMEOUT_MS, maxRetries: 0 })
  const ask = (path: string) =>
    callApi(
      server,
      { path, headers: headersFor(request), signal, onRetry() {}, newReader: () => new PropsReader() },
      limits,
    )
  try {
    // A server that routes between models answers only for one that is named.
    return await ask('props').catch(() => ask(`props?model=${encodeURIComponent(request.model.name)}`))
  } catch {
    signal.throwIfAborted()
    return true
  }
}

class PropsReader implements ReplyReader<boolean> {
  state: 'waiting' | 'closed' = 'waiting'
  private supportsTools = true

  read(body: string): void {
    this.supportsTools = parseEvent(Props, body).chat_template_caps.supports_tools
    this.state = 'closed'
  }

  result(): boolean {
    return this.supportsTools
  }
}
