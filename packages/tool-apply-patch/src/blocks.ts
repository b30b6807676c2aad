const MARKDOWN = /\.(?:md|mdx|markdown)$/i
const HEADING = /^#{1,6}(?= )/
const FENCE = /^\s*(?:```|~~~)/
const SECTION = /^\[[^\]]+\]\]?\s*$/
/** Blank lines, comments and preprocessor lines need not follow the indentation. */
const LOOSE = /^\s*(?:$|#|\/\/|\/\*|\*)/
/** The rest of a header that spans lines, or the end of a block. */
const BRACKET = /^\s*[)\]{}]/

/**
 * How far an `@@` line reaches: up to the line that starts the next block beside or around it, such as the next
 * function, heading or section. A hunk that starts past that is in something else than what the line names.
 */
export function reachOf(lines: readonly string[], anchor: number, path: string): number {
  const line = lines[anchor] ?? ''
  const level = MARKDOWN.test(path) ? HEADING.exec(line)?.[0].length : undefined
  if (level) return nextHeading(lines, anchor, level)
  if (SECTION.test(line)) return nextLine(lines, anchor, (at) => SECTION.test(lines[at] ?? ''))

  const isHead = opensBlock(lines, anchor)
  const depth = indentOf(line) - (isHead ? 0 : 1)
  if (depth < 0) return lines.length
  const isOutside = (at: number) => indentOf(lines[at] ?? '') <= depth && isCode(lines[at] ?? '')
  // Between braces, a label or a string may stand at the margin.
  const closes = (at: number) => indentOf(lines[at] ?? '') <= depth && /^\s*\}/.test(lines[at] ?? '')
  const end = isBraced(lines, anchor) ? nextLine(lines, anchor, closes) : anchor
  return nextLine(lines, end, (at) => isOutside(at) && (opensBlock(lines, at) || isOneLineBlock(lines[at] ?? '')))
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
