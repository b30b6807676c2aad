import type { IncomingHttpHeaders } from 'node:http'
import * as z from 'zod'
import { ApiError } from './api-error.ts'
import { getJson } from './get-json.ts'
import { Limits } from './limits.ts'
import type { Server } from './model-api.ts'

const PROPS_TIMEOUT_MS = 10_000

const Props = z.object({ chat_template_caps: z.object({ supports_tools: z.boolean() }) })

/** The parts of a model request that matter here. */
interface ToolRequest extends Server {
  provider: Server['provider'] & { toolCalls?: string | undefined }
  model: { label: string; name: string }
  tools: readonly unknown[]
  session: { state<T>(key: string, create: () => T): T }
  signal: AbortSignal
}

/**
 * llama.cpp drops the tools in silence when a model's template has no place for them, and only its /props tells. This
 * throws `no_tools` if so. Given the headers of a reply, it asks only a server that they show to be llama.cpp.
 */
export async function requireToolSupport(request: ToolRequest, headers?: IncomingHttpHeaders): Promise<void> {
  const { session, model, baseUrl, provider, tools } = request
  if (tools.length === 0 || provider.toolCalls === 'native' || (headers && headers.server !== 'llama.cpp')) return
  const known = session.state('http/tool-support', () => new Map<string, boolean>())
  const key = `${baseUrl} ${model.name}`
  const isSupported = known.get(key) ?? (await askServer(request))
  known.set(key, isSupported)
  if (!isSupported) throw new ApiError('no_tools', `The chat template of ${model.label} has no place for tools.`)
}

/** A server that does not say is taken to take tools. */
async function askServer({ provider, apiKey, baseUrl, model, signal }: ToolRequest): Promise<boolean> {
  const server = { provider, apiKey, baseUrl: baseUrl.replace(/\/v1\/*$/, '') }
  const limits = Limits.parse({ firstTokenTimeoutMs: PROPS_TIMEOUT_MS })
  const ask = (path: string) => getJson(Props, server, { path, signal }, limits)
  try {
    // A server that routes between models answers only for one that is named.
    const props = await ask('props').catch(() => ask(`props?model=${encodeURIComponent(model.name)}`))
    return props.chat_template_caps.supports_tools
  } catch {
    signal.throwIfAborted()
    return true
  }
}
