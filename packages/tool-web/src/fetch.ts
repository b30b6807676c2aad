import { defineTool, type Tool } from '@tackle/host'
import * as z from 'zod'
import type { Page } from './page.ts'
import { parseWebUrl } from './url.ts'

const PAGE_LENGTH = 20_000
const KEPT_PAGES = 4
/** A character takes at most three bytes, and the heading and the note need room too. */
const BYTES_PER_CHARACTER = 4

interface FetchConfig {
  allowPrivate: string[]
  maxBytes: number
  timeoutMs: number
}

export function webFetchTool({ allowPrivate, maxBytes, timeoutMs }: FetchConfig): Tool {
  return defineTool({
    name: 'web_fetch',
    description: 'Fetch a URL and get its readable text as Markdown. A long page says which offset to go on from.',
    parameters: { url: z.string(), offset: z.int().min(0).optional() },
    readOnly: true,
    access: ({ url }) => ({ url: parseWebUrl(url).href }),
    isConcurrencySafe: () => true,
    timeoutMs,
    output: {
      schema: z.object({
        url: z.string(),
        title: z.string(),
        text: z.string(),
        nextOffset: z.int().nullable(),
        isCut: z.boolean(),
      }),
      render(_args, { url, title, text, nextOffset, isCut }) {
        const end = isCut ? '[The page is larger than the download limit, and is cut here.]' : ''
        const note = nextOffset === null ? end : `[There is more. Go on with offset=${nextOffset}.]`
        const body = text || 'The page has no text. It may need JavaScript.'
        return [{ type: 'text', text: [`${title} <${url}>`.trim(), body, note].filter(Boolean).join('\n\n') }]
      },
    },
    display: { title: ({ url }) => url },
    async execute({ url, offset = 0 }, exec) {
      // Later parts come from the same copy, so that the offsets fit even if the page has changed.
      const kept = exec.agent.session.state('tool-web/pages', () => new Map<string, Page>())
      let page = offset > 0 ? kept.get(url) : undefined
      if (!page) {
        const { readPage } = await import('./page.ts')
        const beforeNewHost = (next: URL) => exec.authorize({ url: next.href })
        page = await readPage(parseWebUrl(url), { allowPrivate, maxBytes, signal: exec.signal, beforeNewHost })
        kept.set(url, page)
        for (const old of [...kept.keys()].slice(0, -KEPT_PAGES)) kept.delete(old)
      }
      return part(page, offset, Math.min(PAGE_LENGTH, Math.floor(exec.maxResultBytes / BYTES_PER_CHARACTER)))
    },
  })
}

function part({ text, ...page }: Page, offset: number, length: number) {
  if (offset > 0 && offset >= text.length) throw new Error(`The page has only ${text.length} characters. Lower offset.`)
  const piece = text.slice(offset, offset + length).replace(/[\ud800-\udbff]$/, '')
  const end = offset + piece.length
  return { ...page, text: piece, nextOffset: end < text.length ? end : null }
}
