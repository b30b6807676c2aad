import { once } from 'node:events'
import { startWorker } from '@tackle/plumbing'
import { decode, detectEncoding, isBinary } from '@tackle/text'
import { type DownloadOptions, download } from './download.ts'

const SNIFFED_BYTES = 4096
const MAX_WORKER_MEGABYTES = 512

export interface Page {
  url: string
  title: string
  text: string
  /** The download stopped at the limit. */
  isCut: boolean
}

/** A web page as Markdown, or any other text as it is. */
export async function readPage(address: URL, options: DownloadOptions): Promise<Page> {
  const { url, contentType, bytes, isCut } = await download(address, options)
  const start = bytes.toString('latin1', 0, SNIFFED_BYTES)
  const charset = charsetIn(contentType)
  const hasNuls = isBinary(bytes) && !/^utf-?16/i.test(charset ?? '')
  if (hasNuls || /^(image\/(?!svg)|audio\/|video\/|application\/pdf)/i.test(contentType)) {
    throw new Error(`${url.href} is not text (${contentType || 'no type given'}). Look for a page about it.`)
  }
  const isHtml = contentType ? /html/i.test(contentType) : /^\s*<(!doctype html|html)/i.test(start)
  const text = decodePage(bytes, charset ?? charsetInMarkup(start, isHtml))
  return { url: url.href, isCut, ...(isHtml ? await toMarkdown(text, url, options.signal) : { title: '', text }) }
}

function charsetIn(declaration = ''): string | undefined {
  return /(?:charset|encoding)\s*=\s*["']?([\w:.-]+)/i.exec(declaration)?.[1]
}

/** Other text may merely quote a meta tag. A declaration that reads as ASCII cannot be right about UTF-16. */
function charsetInMarkup(start: string, isHtml: boolean): string | undefined {
  const meta = isHtml ? /<meta[^>]+charset[^>]+/i.exec(start) : null
  return charsetIn((meta ?? /^\s*<\?xml[^>]+/.exec(start))?.[0])?.replace(/^utf-?16.*/i, 'utf-8')
}

/** As in a browser, a BOM beats the declared charset. With neither, the bytes decide. */
function decodePage(bytes: Buffer, charset: string | undefined): string {
  if (!charset || detectEncoding(bytes.subarray(0, 4), { partial: true }).bomLength > 0) return decode(bytes).text
  try {
    // Pages that say gb2312 or gbk use the whole of GB18030. Without `stream`, some Nodes misread Windows-1252.
    return new TextDecoder(/^(x-)?gb/i.test(charset) ? 'gb18030' : charset).decode(bytes, { stream: true })
  } catch {
    return decode(bytes).text
  }
}

/** In a worker, so that a huge or deeply nested page can be stopped and does not block the host. */
async function toMarkdown(html: string, url: URL, signal: AbortSignal): Promise<Pick<Page, 'title' | 'text'>> {
  const worker = await startWorker('markdown-worker', import.meta.url, {
    workerData: { html, url: url.href },
    resourceLimits: { maxOldGenerationSizeMb: MAX_WORKER_MEGABYTES },
  })
  try {
    return (await once(worker, 'message', { signal }))[0]
  } catch (cause) {
    throw new Error(`${url.href} is too large or too deeply nested to read. Try another source.`, { cause })
  } finally {
    await worker.terminate()
  }
}
