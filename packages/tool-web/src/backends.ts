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
})

const ADVICE: Record<string, string> = {
  'searxng 403': 'Add json to search.formats in its settings.yml.',
  'tavily 401': 'Check its API key.',
  'tavily 432': "The plan's limit is used up.",
  'tavily 433': 'The spending limit is used up.',
}

export async function searchWeb(backend: Backend, query: string, count: number, signal: AbortSignal): Promise<Hit[]> {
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
    throw new Error(`${name} answered ${response.statusCode}. ${advice}`)
  }
  const answer = Answer.safeParse(tryParseJson(bytes.toString()))
  if (!answer.success) throw new Error(`${name} did not answer with search results. The user should check search.url.`)
  return answer.data.results
    .flatMap(({ title, url, content }) =>
      url ? { title: title ?? '', url, snippet: content?.slice(0, MAX_SNIPPET_LENGTH) ?? '' } : [],
    )
    .slice(0, count)
}
