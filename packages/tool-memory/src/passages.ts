const MAX_PASSAGE_LINES = 6
const STARTS_PASSAGE = /^\s*(#|[-*+] |\d+[.)] )/

/** A paragraph, a heading or a list item. */
interface Passage {
  /** Of its first line, from 1. */
  line: number
  text: string
  /** The last heading up to here. */
  heading: string
}

export function* passagesOf(lines: Iterable<string>): Generator<Passage> {
  let heading = ''
  let current: Passage | undefined
  let line = 0
  for (const text of lines) {
    line++
    if (text.startsWith('#')) heading = text
    const isBlank = text.trim() === ''
    if (current && !isBlank && !STARTS_PASSAGE.test(text) && line - current.line < MAX_PASSAGE_LINES) {
      current.text += `\n${text}`
      continue
    }
    if (current) yield current
    current = isBlank ? undefined : { line, text, heading }
  }
  if (current) yield current
}
