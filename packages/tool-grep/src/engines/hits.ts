import type { Hit } from './engine.ts'

/** The lines of a text that a global regex touches. */
export function hitsOf(text: string, regex: RegExp, multiline: boolean): Hit[] {
  const endOfLine = (from: number) => (text.indexOf('\n', from) + 1 || text.length + 1) - 1
  const isPairAt = (at: number) => (text.codePointAt(at) ?? 0) > 0xffff
  const hits: Hit[] = []
  let [line, start, end] = [0, 0, endOfLine(0)]
  regex.lastIndex = 0
  for (let match = regex.exec(text); match && start < text.length; match = regex.exec(text)) {
    const { index } = match
    const last = Math.max(index, regex.lastIndex - 1)
    if (match[0] === '') regex.lastIndex = index + (isPairAt(index) ? 2 : 1)
    // V8 also tries an empty match between the halves of a surrogate pair.
    if (isPairAt(index - 1)) continue
    for (; start < text.length; [line, start, end] = [line + 1, end + 1, endOfLine(end + 1)]) {
      const isNew = index <= end && hits.at(-1)?.line !== line
      if (isNew) hits.push({ line, column: Buffer.byteLength(text.slice(start, index)) })
      if (last <= end) break
    }
    if (!multiline) regex.lastIndex = end + 1
  }
  return hits
}
