export type LineEnd = '\n' | '\r\n' | '\r'

/** A lone CR ends lines only in a text that has no LF. Elsewhere it is content, as in a log with a progress bar. */
function usesLoneCr(text: string): boolean {
  return !text.includes('\n') && text.includes('\r')
}

/** The text with LF for each line end. */
export function withLf(text: string): string {
  return text.replaceAll(usesLoneCr(text) ? '\r' : '\r\n', '\n')
}

/** Gives a function from offsets in the text, asked for in rising order, to the ending of that line or else the last. */
export function lineEndLocator(text: string): (offset: number) => LineEnd | undefined {
  const last = text.lastIndexOf('\n')
  const only = usesLoneCr(text) ? '\r' : undefined
  if (last < 0) return () => only
  let at = -1
  return (offset) => {
    if (at < offset) at = text.indexOf('\n', Math.min(offset, last))
    return text[at - 1] === '\r' ? '\r\n' : '\n'
  }
}

/** Gives a function from offsets in `withLf(text)`, asked for in rising order, to offsets in the text. */
export function rawLocator(text: string): (offset: number) => number {
  let skipped = 0
  let next = text.indexOf('\r\n')
  return (offset) => {
    while (next >= 0 && next < offset + skipped) {
      skipped++
      next = text.indexOf('\r\n', next + 2)
    }
    return offset + skipped
  }
}
