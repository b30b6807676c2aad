import type { FetchLike } from '@modelcontextprotocol/client'

/**
 * Has calls that find a token expired at once share one refresh. Many servers take a refresh token only once, and end
 * the login when it comes again.
 */
export function withSharedRefresh(fetch: FetchLike): FetchLike {
  const underWay = new Map<string, Promise<Response>>()

  async function fetchWhole(url: string | URL, init: RequestInit | undefined): Promise<Response> {
    const response = await fetch(url, init)
    await response.clone().arrayBuffer()
    return response
  }

  return async (url, init) => {
    const body = init?.body
    if (!(body instanceof URLSearchParams) || body.get('grant_type') !== 'refresh_token') return fetch(url, init)
    const key = `${url} ${body}`
    const answer = underWay.get(key) ?? fetchWhole(url, init).finally(() => underWay.delete(key))
    underWay.set(key, answer)
    return (await answer).clone()
  }
}
