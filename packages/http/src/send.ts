import http, { type Agent, type IncomingMessage, type RequestOptions } from 'node:http'
import type { LookupFunction } from 'node:net'
import { proxyFor } from './proxy.ts'

const KEEP_ALIVE = { keepAlive: true, noDelay: true }

export interface SendOptions {
  method: string
  headers: Record<string, string>
  body?: Buffer | Buffer[] | string | undefined
  /** Also ends a response that is being read. */
  signal: AbortSignal
  /** Resolves the host, unless a proxy does. Such a request gets a connection of its own, so that it is always asked. */
  lookup?: LookupFunction | undefined
}

type Client = Pick<typeof http, 'request' | 'Agent'>

const agents = new Map<Client, Agent>()
let https: Client | undefined

/** Makes one request, over a kept connection or through a proxy. It follows no redirect and sets no timeout. */
export async function send(url: URL, { body, ...options }: SendOptions): Promise<IncomingMessage> {
  if (Array.isArray(body)) {
    // Without a length the pieces would go chunked, which some servers refuse.
    const length = body.reduce((sum, piece) => sum + piece.length, 0)
    options.headers = { ...options.headers, 'content-length': String(length) }
  }
  const isSecure = url.protocol === 'https:'
  if (isSecure) https ??= await import('node:https')
  const client = (isSecure && https) || http
  const proxy = proxyFor(url)
  if (proxy) {
    const { proxyAgent } = await import('./proxy-agent.ts')
    return dispatch(client, url, { ...options, lookup: undefined, agent: proxyAgent(proxy, isSecure) }, body)
  }
  return dispatch(client, url, { ...options, agent: options.lookup ? false : directAgent(client) }, body)
}

function directAgent(client: Client): Agent {
  const agent = agents.get(client) ?? new client.Agent(KEEP_ALIVE)
  agents.set(client, agent)
  return agent
}

function dispatch(
  client: Client,
  url: URL,
  options: RequestOptions & { signal: AbortSignal },
  body: SendOptions['body'],
): Promise<IncomingMessage> {
  const { signal } = options
  return new Promise((resolve, reject) => {
    signal.throwIfAborted()
    // A request that waits for a proxy's tunnel has no socket yet, and so reports no abort.
    const abort = () => reject(signal.reason)
    signal.addEventListener('abort', abort)
    let isAnswered = false
    const request = client.request(url, options, (response) => {
      isAnswered = true
      signal.removeEventListener('abort', abort)
      resolve(response)
    })
    request.on('error', (error: NodeJS.ErrnoException) => {
      signal.removeEventListener('abort', abort)
      if (isAnswered) return
      // A server may close a kept connection just as we reuse it.
      const isStale = request.reusedSocket && (error.code === 'ECONNRESET' || error.code === 'EPIPE')
      if (isStale) resolve(dispatch(client, url, options, body))
      else reject(error)
    })
    if (Array.isArray(body)) for (const piece of body) request.write(piece)
    request.end(Array.isArray(body) ? undefined : body)
  })
}
