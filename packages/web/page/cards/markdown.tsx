// Markdown becomes elements, never a string of HTML, so there is nothing to sanitise.

import { chineseMarkdown } from '@tackle/runtime/markdown'
import { Marked, type MarkedToken, type Token, type Tokens } from 'marked'
import { type ComponentChild, createContext, h } from 'preact'
import { useContext, useMemo } from 'preact/hooks'
import { CopyButton } from '../parts.tsx'
import { Highlighted } from './highlight.tsx'

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' }))

const LIVE_ADDRESS = /^(https?:\/\/|mailto:)/i

const marked = new Marked({ breaks: true }, chineseMarkdown)

/** Draws a link or an image whose target is not on the web, and so may be a file. */
export const FileLinks = createContext<((href: string, label: ComponentChild) => ComponentChild) | undefined>(undefined)

export function Markdown({ text }: { text: string }) {
  return useMemo(() => <div class="markdown">{parse(text)}</div>, [text])
}

function parse(text: string): ComponentChild {
  try {
    return drawAll(marked.lexer(text))
  } catch {
    // Nesting deep enough overflows the stack.
    return <p class="literal">{text}</p>
  }
}

function drawAll(tokens: Token[]): ComponentChild[] {
  // The library's type also allows for extensions' own tokens, and ours makes none.
  return (tokens as MarkedToken[]).map(draw)
}

function draw(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case 'paragraph':
      return <p>{drawAll(token.tokens)}</p>
    case 'heading':
      return h(`h${Math.min(token.depth + 1, 6)}`, null, drawAll(token.tokens))
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, drawAll(token.tokens))
    case 'br':
    case 'hr':
      return h(token.type, null)
    case 'text':
      return token.tokens ? drawAll(token.tokens) : decodeEntities(token.text)
    case 'escape':
      return token.text
    case 'codespan':
      return <code>{token.text}</code>
    case 'code':
      return <CodeBlock text={token.text} language={token.lang?.split(/\s/)[0]} />
    case 'list':
      return h(token.ordered ? 'ol' : 'ul', { start: token.start || undefined }, token.items.map(drawItem))
    case 'table':
      return drawTable(token)
    case 'link':
      return <Link href={token.href} label={drawAll(token.tokens)} />
    case 'image':
      // Loading it would tell its server whatever the address holds.
      return <Link href={token.href} label={`[image: ${token.text || token.href}]`} />
    case 'html':
      if (/^<br ?\/?>$/i.test(token.raw)) return <br />
      return token.block ? <p class="literal">{token.raw.trimEnd()}</p> : token.raw
    default:
      return null
  }
}

function drawItem({ task, checked, tokens }: Tokens.ListItem): ComponentChild {
  return (
    <li class={task ? 'task' : undefined}>
      {task && <input type="checkbox" checked={checked} disabled />}
      {drawAll(tokens)}
    </li>
  )
}

function drawTable({ header, rows }: Tokens.Table): ComponentChild {
  const drawRow = (cells: Tokens.TableCell[]) => (
    <tr>{cells.map((cell) => h(cell.header ? 'th' : 'td', { class: cell.align }, drawAll(cell.tokens)))}</tr>
  )
  return (
    <table>
      <thead>{drawRow(header)}</thead>
      <tbody>{rows.map(drawRow)}</tbody>
    </table>
  )
}

function Link({ href, label }: { href: string; label: ComponentChild }) {
  const drawFile = useContext(FileLinks)
  if (!LIVE_ADDRESS.test(href)) return drawFile?.(href, label) ?? <span title={href}>{label}</span>
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  )
}

function CodeBlock({ text, language }: { text: string; language: string | undefined }) {
  return (
    <div class="card">
      <div class="card-head">
        <span>{language || 'text'}</span>
        <CopyButton text={text} />
      </div>
      <pre>
        <Highlighted text={text} language={language} />
      </pre>
    </div>
  )
}

function decodeEntities(text: string): string {
  return text.replace(/&(?:(\w+)|#(\d{1,6}|x[\da-f]{1,5}));/gi, (whole, name?: string, number?: string) =>
    name ? (ENTITIES.get(name) ?? whole) : String.fromCodePoint(Number(`0${number}`)),
  )
}
