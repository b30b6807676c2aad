import { nextFrom } from './line-index.ts'

const MARKDOWN = /\.(?:md|mdx|markdown)$/i
const HEADING = /^#{1,6}(?= )/
const FENCE = /^\s*(?:```|~~~)/
const SECTION = /^\[[^\]]+\]\]?\s*$/
/** Blank lines, comments and preprocessor lines need not follow the indentation. */
const LOOSE = /^\s*(?:$|#|\/\/|\/\*|\*)/
/** The rest of a header that spans lines, or the end of a block. */
const BRACKET = /^\s*[)\]{}]/

/** Where the blocks of a file end. */
export class Outline {
  private readonly lines: readonly string[]
  private readonly isMarkdown: boolean
  private readonly reaches = new Map<number, number>()
  /** Listed once for each depth, since thousands of anchors can be in one long block, such as a JSON object. */
  private readonly byDepth = new Map<number, { heads: number[]; closers: number[] }>()

  constructor(lines: readonly string[], path: string) {
    this.lines = lines
    this.isMarkdown = MARKDOWN.test(path)
  }

  /**
   * How far an `@@` line reaches: up to the line that starts the next block beside or around it, such as the next
   * function, heading or section. A hunk that starts past that is in something else than what the line names.
   */
  reachOf(anchor: number): number {
    const reach = this.reaches.get(anchor) ?? this.measure(anchor)
    this.reaches.set(anchor, reach)
    return reach
  }

  private measure(anchor: number): number {
    const { lines } = this
    const line = lines[anchor] ?? ''
    const level = this.isMarkdown ? HEADING.exec(line)?.[0].length : undefined
    if (level) return nextHeading(lines, anchor, level)
    if (SECTION.test(line)) return nextLine(lines, anchor, (at) => SECTION.test(lines[at] ?? ''))

    const depth = indentOf(line) - (opensBlock(lines, anchor) ? 0 : 1)
    if (depth < 0) return lines.length
    const { heads, closers } = this.upToDepth(depth)
    // Between braces, a label or a string may stand at the margin.
    const end = isBraced(lines, anchor) ? (nextFrom(closers, anchor + 1) ?? lines.length) : anchor
    return nextFrom(heads, end + 1) ?? lines.length
  }

  /** The lines, indented this far or less, that start a block and that close a brace. */
  private upToDepth(depth: number): { heads: number[]; closers: number[] } {
    const known = this.byDepth.get(depth)
    if (known) return known
    const heads: number[] = []
    const closers: number[] = []
    for (const [at, line] of this.lines.entries()) {
      if (indentOf(line) > depth) continue
      if (/^\s*\}/.test(line)) closers.push(at)
      else if (isCode(line) && (opensBlock(this.lines, at) || isOneLineBlock(line))) heads.push(at)
    }
    this.byDepth.set(depth, { heads, closers })
    return { heads, closers }
  }
}

function opensBlock(lines: readonly string[], head: number): boolean {
  if (isBraced(lines, head)) return true
  const body = lines[nextLine(lines, head, (at) => isCode(lines[at] ?? ''))] ?? ''
  return indentOf(body) > indentOf(lines[head] ?? '')
}

function isBraced(lines: readonly string[], head: number): boolean {
  return lines[head]?.trimEnd().endsWith('{') || lines[head + 1]?.trim() === '{'
}

function isOneLineBlock(line: string): boolean {
  // One regex for both ends would take time by the square of a minified line's length.
  return (line.trimEnd().endsWith('}') && /\)\s*\{/.test(line)) || /^\s*def /.test(line)
}

function nextHeading(lines: readonly string[], anchor: number, level: number): number {
  let isFenced = false
  return nextLine(lines, anchor, (at) => {
    const line = lines[at] ?? ''
    if (FENCE.test(line)) isFenced = !isFenced
    return !isFenced && (HEADING.exec(line)?.[0].length ?? Infinity) <= level
  })
}

/** The first line after `from` that passes the test, or else the end. */
function nextLine(lines: readonly string[], from: number, test: (at: number) => boolean): number {
  let at = from + 1
  while (at < lines.length && !test(at)) at++
  return Math.min(at, lines.length)
}

function isCode(line: string): boolean {
  return !LOOSE.test(line) && !BRACKET.test(line)
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length
}
