import type { IncomingMessage } from 'node:http'
import { ToolError } from '@tackle/host'
import { send } from '@tackle/http'
import { checkedLookup, PrivateAddressError } from '@tackle/http/addresses'
import { codeOf, messageOf } from '@tackle/plumbing'
import { ACCEPTED_COMPRESSION, readBody } from './body.ts'
import { parseWebUrl } from './url.ts'

const MAX_REDIRECTS = 5
const REDIRECTS = new Set([301, 302, 303, 307, 308])
const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; tackle)',
  accept: 'text/markdown, text/html;q=0.9, */*;q=0.5',
  'accept-encoding': ACCEPTED_COMPRESSION,
}

export interface DownloadOptions {
  allowPrivate: readonly string[]
  maxBytes: number
  signal: AbortSignal
  /** Throws unless a redirect may go on to this other host. */
  beforeNewHost(url: URL): Promise<void>
}

export interface Download {
  /** After any redirects. */
  url: URL
  contentType: string
  bytes: Buffer
  isCut: boolean
}

export async function download(start: URL, options: DownloadOptions): Promise<Download> {
  let url = start
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await get(url, options)
    const { statusCode = 0, statusMessage, headers } = response
    if (statusCode >= 200 && statusCode < 300) {
      return { url, contentType: headers['content-type'] ?? '', ...(await readBody(response, options.maxBytes)) }
    }
    response.destroy()
    if (!REDIRECTS.has(statusCode) || !headers.location) {
      throw new Error(`${url.href} answered ${statusCode} ${statusMessage}. Check the address, or try another source.`)
    }
    // Node reads headers as Latin-1, and servers send unescaped paths in UTF-8.
    const next = parseWebUrl(Buffer.from(headers.location, 'latin1').toString(), url)
    if (next.host !== url.host) await options.beforeNewHost(next)
    url = next
  }
  throw new Error(`${start.href} redirects more than ${MAX_REDIRECTS} times. Try another source.`)
}

async function get(url: URL, { allowPrivate, signal }: DownloadOptions): Promise<IncomingMessage> {
  try {
    return await send(url, { method: 'GET', headers: HEADERS, signal, lookup: await checkedLookup(url, allowPrivate) })
  } catch (error) {
    if (error instanceof PrivateAddressError) {
      const fix = `The user can add "${url.host}" to allowPrivate in the config of the row "tool-web".`
      throw new ToolError('denied', `${error.message} ${fix}`)
    }
    throw new Error(`Cannot reach ${url.host}: ${messageOf(error) || codeOf(error)}. Check the address.`, {
      cause: error,
    })
  }
}
