import { isUtf16 } from './encodings.ts'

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

/** Of a text with LF line ends. The last line need not have one. */
export function countLines(text: string): number {
  let count = text === '' || text.endsWith('\n') ? 0 : 1
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}

/** LF, or CR for a file that has those alone, in the file's encoding. */
export function separatorOf(bytes: Buffer, encoding: string): Buffer {
  const encode = (code: number) =>
    isUtf16(encoding) ? Buffer.from(encoding === 'utf-16le' ? [code, 0] : [0, code]) : Buffer.of(code)
  const [lf, cr] = [encode(0x0a), encode(0x0d)]
  return !bytes.includes(lf) && bytes.includes(cr) ? cr : lf
}
