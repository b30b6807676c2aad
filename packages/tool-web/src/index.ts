import type { Context } from '@tackle/host'
import * as z from 'zod'
import { webFetchTool } from './fetch.ts'
import { webSearchTool } from './search.ts'

const WebUrl = z.url({ protocol: /^https?$/ })
const HostOrRange = z.string().regex(/^([\w.-]+(:\d+)?|\[[\da-f:.]+\](:\d+)?|[\da-f:.]+(\/\d+)?)$/i, {
  error: 'give a host, an address or a CIDR range, such as localhost:3000 or 10.0.0.0/8',
})

declare module 'cordis' {
  interface Events {
    /** Adds to the private hosts that tools may reach, so that one list serves every tool that fetches. */
    'web/allow-private'(entries: string[]): void
  }
}

export const name = 'tool-web'
export const inject = ['tools']
export const Config = z.strictObject({
  allowPrivate: z
    .array(HostOrRange)
    .default([])
    .describe(
      'Loopback and private hosts that web_fetch and browser may reach: a name or address, with an optional port, or a CIDR range.',
    ),
  maxBytes: z
    .int()
    .min(1)
    .default(5 * 1024 * 1024)
    .describe('The most that is downloaded of a page, after decompression.'),
  timeoutMs: z.int().min(1).default(30_000).describe('The time for a fetch or a search.'),
  search: z
    .discriminatedUnion('backend', [
      z.strictObject({ backend: z.literal('searxng'), url: WebUrl.describe('The address of the server.') }),
      z.strictObject({
        backend: z.literal('tavily'),
        url: WebUrl.default('https://api.tavily.com').describe('The address of the server.'),
        keyVariable: z.string().default('TAVILY_API_KEY').describe('The environment variable with the API key.'),
      }),
    ])
    .optional()
    .describe('The backend of web_search, which is absent without one.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  const { tools } = ctx
  const { search, timeoutMs } = config
  tools.register(webFetchTool(config))
  ctx.on('web/allow-private', (entries) => void entries.push(...config.allowPrivate))
  const key = (search?.backend === 'tavily' && process.env[search.keyVariable]) || ''
  if (!search) {
    tools.unavailable(
      'web_search',
      'no search backend is configured. Set search.backend (searxng or tavily) in the row "tool-web".',
    )
  } else if (search.backend === 'tavily' && !key) {
    tools.unavailable('web_search', `Tavily has no API key. Set ${search.keyVariable}.`)
  } else tools.register(webSearchTool({ backend: search.backend, url: search.url, key }, timeoutMs))
}
