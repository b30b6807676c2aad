import { chineseMarkdown } from '@tackle/runtime/markdown'
import { Lexer, Marked, type Token } from 'marked'
import { pad, widthOf, wrap } from './layout.ts'
import { inert, style } from './style.ts'

/** A longer line is shown as it is, since parsing emphasis can take quadratic time. */
const MAX_PARSED_LINE = 5000
const PREVIEWED_TABLE_ROWS = 40
const MIN_COLUMN = 6
const FENCE = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/
const TABLE_ROW = /^\s*\|/

const parser = new Marked(chineseMarkdown)

/** Renders Markdown as it arrives. A finished line never changes, so it can go to the scrollback at once. */
export class MarkdownStream {
  private partial = ''
  private fence: string | undefined
  private table: string[] = []
  private hasBegun = false
  private owesBlank = false

  /** Gives the rows that this piece has finished. */
  push(text: string, width: number): string[] {
    const [first = '', ...others] = text.split('\n')
    const lines = [this.partial + first, ...others]
    this.partial = lines.pop() ?? ''
    return lines.flatMap((line) => this.finish(inert(line), width))
  }

  /** The rows that may still change. */
  preview(width: number): string[] {
    const line = inert(this.partial.slice(-MAX_PARSED_LINE))
    if (this.fence) return line ? wrap(line, width, { exact: true }) : []
    const table = [...this.table.slice(0, 2), ...this.table.slice(2).slice(-PREVIEWED_TABLE_ROWS)]
    const rows = TABLE_ROW.test(line)
      ? renderTable([...table, line], width)
      : [...renderTable(table, width), ...(line ? renderLine(line, width) : [])]
    return this.owesBlank && rows.length > 0 ? ['', ...rows] : rows
  }

  end(width: number): string[] {
    return [...(this.partial ? this.push('\n', width) : []), ...this.flushTable(width)]
  }

  private finish(line: string, width: number): string[] {
    if (this.fence) {
      const closes = line.trim().startsWith(this.fence) && /^(`+|~+)$/.test(line.trim())
      if (closes) this.fence = undefined
      // Left for the terminal to wrap, so that code is copied as it was written.
      return [closes ? style.dim(line) : line]
    }
    if (TABLE_ROW.test(line)) {
      this.table.push(line)
      return []
    }
    const table = this.flushTable(width)
    if (line.trim() === '') {
      this.owesBlank = this.hasBegun
      return table
    }
    this.fence = FENCE.exec(line)?.[1]
    return [...table, ...this.spaced(this.fence ? [style.dim(line)] : renderLine(line, width))]
  }

  private flushTable(width: number): string[] {
    return this.table.length > 0 ? this.spaced(renderTable(this.table.splice(0), width)) : []
  }

  private spaced(rows: string[]): string[] {
    const spaced = this.owesBlank ? ['', ...rows] : rows
    this.hasBegun = true
    this.owesBlank = false
    return spaced
  }
}

function renderLine(line: string, width: number): string[] {
  if (line.length > MAX_PARSED_LINE) return wrap(line, width)
  if (/^ {0,3}([-*_])( *\1){2,} *$/.test(line)) return [style.dim('─'.repeat(Math.min(width, 40)))]
  const [, hashes, title = ''] = /^ {0,3}(#{1,6}) +(.*)/.exec(line) ?? []
  if (hashes && !style.isColorSupported) return wrap(`${hashes} ${inline(title)}`, width)
  if (hashes) return wrap(style.bold(hashes.length < 3 ? style.underline(inline(title)) : inline(title)), width)

  const [, quotes = '', indent = '', marker = '', text = ''] =
    /^((?: {0,3}> ?)*)( *)((?:[-*+]|\d{1,9}[.)]) +)?(.*)/s.exec(line) ?? []
  const margin = style.dim('│ ').repeat(quotes.split('>').length - 1) + indent.slice(0, width / 2)
  const bullet = marker.replace(/^[-*+] +/, '• ')
  return wrap(inline(text), width, { first: margin + bullet, rest: margin + ' '.repeat(bullet.length) })
}

function inline(text: string): string {
  return renderTokens(Lexer.lexInline(text, parser.defaults))
}

function renderTokens(tokens: Token[] = []): string {
  return tokens.map(renderToken).join('')
}

function renderToken(token: Token): string {
  // Without styles, the marks are all that can show emphasis.
  if (!style.isColorSupported && token.type !== 'link') return token.raw
  switch (token.type) {
    case 'strong':
      // __init__.py is far more often a name than emphasis.
      return token.raw.startsWith('_') ? token.raw : style.bold(renderTokens(token.tokens))
    case 'em':
      return style.italic(renderTokens(token.tokens))
    case 'del':
      return style.strikethrough(renderTokens(token.tokens))
    case 'codespan':
      return style.cyan(token.text)
    case 'escape':
      return token.text
    case 'link':
    case 'image':
      if (!/^!?\[/.test(token.raw) || token.text === token.href) return style.underline(token.text)
      return `${style.underline(renderTokens(token.tokens))} ${style.dim(`(${token.href})`)}`
    default:
      return token.raw
  }
}

function renderTable(lines: string[], width: number): string[] {
  const asText = () => lines.flatMap((line) => wrap(line, width))
  const [table] = parser.lexer(lines.map((line) => line.trim()).join('\n'))
  if (table?.type !== 'table') return asText()
  const source: { tokens: Token[] }[][] = [table.header, ...table.rows]
  const [header = [], ...body] = source.map((row) => row.map((cell) => renderTokens(cell.tokens)))
  const columns = header.map((title, i) => Math.max(widthOf(title), ...body.map((row) => widthOf(row[i] ?? ''))))
  const room = width - 3 * (columns.length - 1)
  while (columns.reduce((sum, column) => sum + column, 0) > room) {
    const widest = Math.max(...columns)
    if (widest <= MIN_COLUMN) return asText()
    columns[columns.indexOf(widest)] = widest - 1
  }

  const draw = (cells: string[]) => {
    const wrapped = columns.map((column, i) => wrap(cells[i] ?? '', column))
    return Array.from({ length: Math.max(...wrapped.map((rows) => rows.length)) }, (_, row) => {
      const aligned = columns.map((column, i) => {
        const text = wrapped[i]?.[row] ?? ''
        return table.align[i] === 'right' ? pad('', column - widthOf(text)) + text : pad(text, column)
      })
      return aligned.join(style.dim(' │ ')).trimEnd()
    })
  }
  const rule = style.dim(columns.map((column) => '─'.repeat(column)).join('─┼─'))
  return [...draw(header.map(style.bold)), rule, ...body.flatMap(draw)]
}
