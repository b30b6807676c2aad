import stringWidth from 'string-width'
import { TAB } from './style.ts'

const ESC = '\x1b'
const RESET = `${ESC}[0m`
// Intl.Segmenter takes quadratic time on Node 20, which a long line of output would show.
const CELL = new RegExp(
  String.raw`${ESC}\[[\d;]*m|\p{RI}{2}|.(?:\p{M}|\p{Emoji_Modifier}|\u200d\p{Extended_Pictographic})*`,
  'gsu',
)
const NEVER_STARTS_ROW = /[，。、；：！？）》」』】”’,.;:!?)]/
const NEVER_ENDS_ROW = /[（《「『【“‘(]/
const widths = new Map([['\t', TAB.length]])

/** The characters of a text as a reader counts them, and its style codes. */
export function cellsOf(text: string): string[] {
  return text.match(CELL) ?? []
}

export function cellWidth(cell: string): number {
  const width = widths.get(cell) ?? stringWidth(cell)
  widths.set(cell, width)
  return width
}

export function widthOf(text: string): number {
  return cellsOf(text).reduce((sum, cell) => sum + cellWidth(cell), 0)
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)))
}

export function truncate(line: string, width: number): string {
  let kept = ''
  let used = 0
  for (const [cell] of line.matchAll(CELL)) {
    used += cellWidth(cell)
    if (used > width) return `${kept}…${kept.includes(ESC) ? RESET : ''}`
    if (used < width) kept += cell
  }
  return line
}

/**
 * Breaks one line into rows between words, or anywhere in Chinese but beside its punctuation. An `exact` one is
 * filled to the edge instead. Joined, the rows are the line.
 */
export function splitRows(line: string, width: number, exact = false): string[] {
  const rows: string[] = []
  let row = ''
  let rowWidth = 0
  let word = ''
  let wordWidth = 0
  let previous = ''
  for (const cell of cellsOf(line)) {
    const size = cellWidth(cell)
    if (size > 0 && (exact || mayBreak(previous, cell))) {
      row += word
      rowWidth += wordWidth
      word = ''
      wordWidth = 0
    }
    // The space after a word may hang over the edge.
    const room = width + (!exact && cell === ' ' ? 1 : 0)
    if (rowWidth > 0 && rowWidth + wordWidth + size > room) {
      rows.push(row)
      row = ''
      rowWidth = 0
    }
    if (wordWidth > 0 && wordWidth + size > room) {
      rows.push(word)
      word = ''
      wordWidth = 0
    }
    word += cell
    wordWidth += size
    if (size > 0) previous = cell
  }
  return [...rows, row + word]
}

/** Wraps styled text behind a margin. Each row opens and closes its own styles, so it can be drawn alone. */
export function wrap(text: string, width: number, { first = '', rest = first, exact = false }: Margin = {}): string[] {
  let open = ''
  return text.split('\n').flatMap((line) =>
    splitRows(line, Math.max(2, width - widthOf(first)), exact).map((row, index) => {
      const styled = open + (exact ? row : row.trimEnd())
      open = stillOpen(styled)
      return (index === 0 ? first : rest) + styled + (open && RESET)
    }),
  )
}

interface Margin {
  /** Before the first row of each line. */
  first?: string
  rest?: string
  exact?: boolean
}

/** Names in one column, and beside each a text that wraps in its own; under a name that takes half the window. */
export function definitions(entries: readonly (readonly [string, string])[], width: number): string[] {
  const needed = (name: string) => widthOf(name) + 2
  const column = Math.max(2, ...entries.map(([name]) => needed(name)).filter((size) => size <= width / 2))
  const margin = ' '.repeat(column)
  return entries.flatMap(([name, text]) =>
    needed(name) > column
      ? [name, ...wrap(text, width, { first: margin })]
      : wrap(text, width, { first: pad(name, column), rest: margin }),
  )
}

function mayBreak(before: string, after: string): boolean {
  if (after === ' ' || before === ' ') return after !== ' '
  return (
    (cellWidth(before) > 1 || cellWidth(after) > 1) && !NEVER_STARTS_ROW.test(after) && !NEVER_ENDS_ROW.test(before)
  )
}

/** The style codes in force at the end of a row. */
function stillOpen(row: string): string {
  const open = new Map<number, string>()
  for (const part of row.split(`${ESC}[`).slice(1)) {
    const code = Number.parseInt(part, 10)
    const closer = closerOf(code)
    if (code === 0) open.clear()
    else if (code === closer) open.delete(closer)
    else open.set(closer, `${ESC}[${code}m`)
  }
  return [...open.values()].join('')
}

/** The style code that ends a style. Those that end one give themselves. */
function closerOf(code: number): number {
  const isColour = code >= 30
  if (isColour) return 39
  // Bold (1) and dim (2) both end with 22; each of the others with its own number plus 20.
  return code >= 20 ? code : Math.max(22, code + 20)
}
