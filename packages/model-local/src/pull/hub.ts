import type { IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { ConfigError } from '@tackle/host'
import { send } from '@tackle/http'
import { messageOf, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'
import type { Repo, RepoFile } from './repo.ts'

const MAX_REDIRECTS = 10
const MAX_RETRIES = 4
const RETRY_DELAY_MS = 250
const SILENCE_MS = 120_000

const Info = z.object({
  cardData: z.object({ license: z.string().optional().catch(undefined) }).nullish(),
  tags: z.array(z.string()).default([]),
})
const Tree = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number().default(0),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
)

/** A repo on Hugging Face, or on the mirror that HF_ENDPOINT names. */
export async function hubRepo(name: string, signal: AbortSignal): Promise<Repo> {
  const hub = new Hub(name, signal)
  const { value: info } = await hub.json(hub.url(`api/models/${name}`), Info)
  const files: RepoFile[] = []
  let page: URL | undefined = hub.url(`api/models/${name}/tree/main?recursive=true`)
  while (page) {
    const { value, next }: Page<z.output<typeof Tree>> = await hub.json(page, Tree)
    for (const { type, path, size, lfs } of value) {
      if (type === 'file') files.push({ path, size, sha256: lfs?.oid })
    }
    page = next
  }
  const tagged = info.tags.find((tag) => tag.startsWith('license:'))?.replace('license:', '')
  return { name, licence: info.cardData?.license ?? tagged, files, read: (...range) => hub.read(...range) }
}

interface Page<T> {
  value: T
  next: URL | undefined
}

class Hub {
  private readonly endpoint: URL
  private readonly repo: string
  private readonly signal: AbortSignal

  constructor(repo: string, signal: AbortSignal) {
    const endpoint = process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co'
    if (!/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
      throw new ConfigError('HF_ENDPOINT is not a URL. Start it with https://, or unset it.')
    }
    this.endpoint = new URL(endpoint.replace(/\/*$/, '/'))
    this.repo = repo
    this.signal = signal
  }

  url(path: string): URL {
    return new URL(path, this.endpoint)
  }

  async json<T>(url: URL, schema: z.ZodType<T>): Promise<Page<T>> {
    for (let failures = 0; ; failures++) {
      try {
        const response = await this.get(url, {})
        const { data, error } = schema.safeParse(tryParseJson(await text(response)))
        if (error) throw new ConfigError(`${url.host} does not answer as a model hub does. Check HF_ENDPOINT.`)
        const next = /<([^>]+)>;\s*rel="next"/.exec(String(response.headers.link))?.[1]
        return { value: data, next: next ? new URL(next, url) : undefined }
      } catch (error) {
        await this.waitToRetry(error, failures)
      }
    }
  }

  /** After a broken connection it goes on from the byte that it had reached. */
  async *read(file: RepoFile, start: number, end: number): AsyncIterable<Buffer> {
    const path = file.path.split('/').map(encodeURIComponent).join('/')
    const url = this.url(`${this.repo}/resolve/main/${path}`)
    let position = start
    for (let failures = 0; position < end; failures++) {
      try {
        const response = await this.get(url, { range: `bytes=${position}-${end - 1}` })
        // A mirror may ignore the range, and send the whole file.
        let offset = response.statusCode === 206 ? position : 0
        for await (const chunk of response) {
          const wanted: Buffer = chunk.subarray(position - offset, end - offset)
          offset += chunk.length
          if (wanted.length === 0) continue
          position += wanted.length
          failures = 0
          yield wanted
          if (position === end) return
        }
        throw new Error(`${file.path} ended early`)
      } catch (error) {
        await this.waitToRetry(error, failures)
      }
    }
  }

  private async waitToRetry(error: unknown, failures: number): Promise<void> {
    this.signal.throwIfAborted()
    if (error instanceof ConfigError) throw error
    if (failures < MAX_RETRIES) return sleep(RETRY_DELAY_MS * 2 ** failures, undefined, { signal: this.signal })
    const advice = 'Run the command again to go on, or set HF_ENDPOINT to a mirror, or HTTPS_PROXY.'
    throw new Error(`the download from ${this.endpoint.host} failed: ${messageOf(error)}. ${advice}`)
  }

  private async get(url: URL, headers: Record<string, string>, redirects = 0): Promise<IncomingMessage> {
    // Large files are redirected to other hosts, which must not get the token.
    const token = url.origin === this.endpoint.origin && process.env.HF_TOKEN?.trim()
    const silence = new AbortController()
    const timer = setTimeout(() => silence.abort(new Error('the server stays silent')), SILENCE_MS)
    const response = await send(url, {
      method: 'GET',
      headers: { 'user-agent': 'tackle', ...headers, ...(token && { authorization: `Bearer ${token}` }) },
      signal: AbortSignal.any([this.signal, silence.signal]),
    }).finally(() => clearTimeout(timer))
    const { statusCode: status = 0, headers: answered } = response
    if (status === 200 || status === 206) {
      return response.setTimeout(SILENCE_MS, () => response.destroy(new Error('the server fell silent')))
    }
    response.destroy()
    if (answered.location && status < 400 && redirects < MAX_REDIRECTS) {
      return this.get(new URL(answered.location, url), headers, redirects + 1)
    }
    if (![401, 403, 404].includes(status)) throw new Error(`the server answered ${status}`)
    const advice = 'Check the name. For a private or gated repo, accept its terms there and set HF_TOKEN.'
    throw new ConfigError(`${this.endpoint.host} does not give out ${this.repo} (${status}). ${advice}`)
  }
}
