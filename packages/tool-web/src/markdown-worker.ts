import { parentPort, workerData } from 'node:worker_threads'
import { Readability } from '@mozilla/readability'
import { parseHTML } from 'linkedom'
import TurndownService from 'turndown'

/** Shorter than this, what Readability found is more likely a fragment than the article. */
const MIN_ARTICLE_LENGTH = 500

const { html, url }: { html: string; url: string } = workerData
parentPort?.postMessage(toMarkdown())

function toMarkdown(): { title: string; text: string } {
  const document = parse()
  const title = document.querySelector('title')?.textContent?.trim() ?? ''
  const whole = document.documentElement.outerHTML
  const article = new Readability(document, { keepClasses: true }).parse()
  const isArticle = (article?.length ?? 0) >= MIN_ARTICLE_LENGTH
  return { title, text: converter().turndown((isArticle && article?.content) || whole) }
}

function parse() {
  // linkedom does not add the elements that HTML lets a page leave out.
  const { document } = parseHTML(
    /<html[\s>]/i.test(html) && /<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`,
  )
  const declared = document.querySelector('base[href]')?.getAttribute('href') ?? ''
  const base = URL.canParse(declared, url) ? new URL(declared, url).href : url
  for (const element of document.querySelectorAll('a[href], img[src]')) {
    const name = element.hasAttribute('href') ? 'href' : 'src'
    const target = element.getAttribute(name) ?? ''
    if (/^\s*(data|javascript):/i.test(target) || !URL.canParse(target, base)) element.removeAttribute(name)
    else element.setAttribute(name, new URL(target, base).href)
  }
  // Turndown fences only a <pre> that holds <code>, and would escape the text of any other as prose.
  for (const pre of document.querySelectorAll('pre')) {
    if (pre.firstChild?.nodeName !== 'CODE') pre.innerHTML = `<code>${pre.innerHTML}</code>`
  }
  return document
}

function converter(): TurndownService {
  const service = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' })
  return service
    .remove(['title', 'script', 'style', 'noscript', 'template', 'iframe'])
    .addRule('cell', {
      filter: ['th', 'td'],
      replacement: (content) =>
        ` ${content
          .trim()
          .replace(/\s*\n\s*/g, ' ')
          .replaceAll('|', '\\|')} |`,
    })
    .addRule('row', {
      filter: 'tr',
      replacement(content, row) {
        const isHeader = row.firstElementChild?.nodeName === 'TH' && !row.previousElementSibling
        return `\n|${content}${isHeader ? `\n|${' --- |'.repeat(row.children.length)}` : ''}\n`
      },
    })
    .addRule('section', { filter: ['thead', 'tbody', 'tfoot'], replacement: (content) => `\n${content.trim()}\n` })
}
