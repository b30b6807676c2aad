import { type SendOptions, send } from '@tackle/http'
import { codeOf, messageOf, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'
import { readBody } from './body.ts'

const MAX_RESPONSE_BYTES = 4 * 1024 * 1024
const MAX_SNIPPET_LENGTH = 500

export interface Backend {
  backend: 'searxng' | 'tavily'
  url: string
  /** For Tavily. */
  key: string
}

export interface Hit {
  title: string
  url: string
  snippet: string
}

/** Both backends answer in this shape. */
const Answer = z.object({
  results: z.array(z.object({ title: z.string().nullish(), url: z.string().nullish(), content: z.string().nullish() })),
  /** SearXNG's engines that failed, each as its name and the cause. */
  unresponsive_engines: z.array(z.array(z.unknown())).catch([]),
})

/** The reason in a refusal: Tavily's two shapes, then SearXNG's. */
const Refusal = z.union([
  z.object({ detail: z.object({ error: z.string() }) }).transform(({ detail }) => detail.error),
  z.object({ detail: z.array(z.object({ msg: z.string() })) }).transform(({ detail }) => detail[0]?.msg),
  z.object({ error: z.string() }).transform(({ error }) => error),
])

const ADVICE: Record<string, string> = {
  'searxng 403': 'Add json to search.formats in its settings.yml.',
  'searxng 429': 'Its limiter refused the request. Add this machine to pass_ip in its limiter.toml, or turn it off.',
  'tavily 400': 'Correct the query.',
  'tavily 401': 'Check its API key.',
  'tavily 432': "The plan's limit is used up.",
  'tavily 433': 'The spending limit is used up.',
}

export async function searchWeb(
  backend: Backend,
  query: string,
  count: number,
  signal: AbortSignal,
): Promise<{ results: Hit[]; failedEngines?: string[] }> {
  const url = new URL(`${backend.url.replace(/(\/search)?\/*$/, '')}/search`)
  let request: Omit<SendOptions, 'signal'>
  if (backend.backend === 'searxng') {
    url.search = new URLSearchParams({ q: query, format: 'json' }).toString()
    request = { method: 'GET', headers: { accept: 'application/json' } }
  } else {
    const headers = { authorization: `Bearer ${backend.key}`, 'content-type': 'application/json' }
    request = { method: 'POST', headers, body: JSON.stringify({ query, max_results: count }) }
  }

  const name = `The search backend ${backend.backend} at ${url.host}`
  const response = await send(url, { ...request, signal }).catch((cause) => {
    throw new Error(`${name} cannot be reached: ${messageOf(cause) || codeOf(cause)}. Tell the user.`, { cause })
  })
  const { bytes } = await readBody(response, MAX_RESPONSE_BYTES)
  if (response.statusCode !== 200) {
    const advice = ADVICE[`${backend.backend} ${response.statusCode}`] ?? 'Try again later, or tell the user.'
    const reason = Refusal.safeParse(tryParseJson(bytes.toString())).data?.slice(0, MAX_SNIPPET_LENGTH)
    throw new Error(`${name} answered ${response.statusCode}${reason ? ` (${reason})` : ''}. ${advice}`)
  }
  const answer = Answer.safeParse(tryParseJson(bytes.toString()))
  if (!answer.success) throw new Error(`${name} did not answer with search results. The user should check search.url.`)
  const results = answer.data.results
    .flatMap(({ title, url, content }) =>
      url ? { title: title ?? '', url, snippet: content?.slice(0, MAX_SNIPPET_LENGTH) ?? '' } : [],
    )
    .slice(0, count)
  const failedEngines = answer.data.unresponsive_engines.map(([engine, cause]) => `${engine} (${cause})`)
  if (failedEngines.length === 0) return { results }
  if (results.length > 0) return { results, failedEngines }
  const problem = `${name} gave no results, and these of its engines failed: ${failedEngines.join(', ')}.`
  throw new Error(`${problem} That does not show that there are none. Try again later, or tell the user.`)
}
