const MAX_LINE_CHARACTERS = 400

/** Drops what a model cannot act on or read: nameless wrappers and pointer marks. */
export function compactSnapshot(snapshot: string): string[] {
  return snapshot
    .split('\n')
    .filter((line) => !/^\s*- generic( \[active\])? \[ref=\w+\]:?$/.test(line))
    .map((line) => line.replace(' [cursor=pointer]', '').replace(/^( {2})+/, (indent) => ' '.repeat(indent.length / 2)))
    .flatMap(wrap)
}

/** The lines from `first` that fit in `maxBytes`, and where the rest begins. */
export function partOf(lines: string[], first: number, maxBytes: number): { text: string; next: number | undefined } {
  let end = first
  let bytes = 0
  for (const line of lines.slice(first)) {
    bytes += Buffer.byteLength(line) + 1
    if (bytes > maxBytes && end > first) break
    end++
  }
  return { text: lines.slice(first, end).join('\n'), next: end < lines.length ? end : undefined }
}

/** A long text goes on in further lines, so that a part can end inside it. An address is only cut. */
function wrap(line: string): string[] {
  if (line.length <= MAX_LINE_CHARACTERS) return [line]
  const pieces = line.match(new RegExp(`.{1,${MAX_LINE_CHARACTERS}}`, 'gsu')) ?? []
  return /^\s*- \/url:/.test(line) ? [`${pieces[0]}…`] : pieces
}
