import type { Replacement } from '@tackle/workspace'
import type { Hunk } from './parse.ts'
import { placeHunks } from './place.ts'

/** What the hunks replace in a text with LF line ends. Context lines are never replaced, so a lax match keeps them. */
export function replacementsFor(text: string, hunks: readonly Hunk[], path: string): Replacement[] {
  // The last line is given an ending here, and the result is fitted to the real text afterwards.
  const lacksFinalEnd = text !== '' && !text.endsWith('\n')
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n')
  const offsets = [0]
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1)

  const replacements: Replacement[] = []
  for (const { hunk, start } of placeHunks(lines, hunks, path)) {
    let line = start
    for (const { mark, text: content } of hunk.lines) {
      const from = offsets[line] ?? 0
      if (mark !== '+') line++
      if (mark === ' ') continue
      const change = { start: from, end: offsets[line] ?? 0, text: mark === '+' ? `${content}\n` : '' }
      const last = replacements.at(-1)
      if (last?.end === from) Object.assign(last, { end: change.end, text: last.text + change.text })
      else replacements.push(change)
    }
  }
  return replacements.map((change) =>
    lacksFinalEnd && change.end > text.length ? withoutFinalEnd(change, text) : change,
  )
}

/** Moves the line end from after the new lines to before them. */
function withoutFinalEnd({ start, text: added }: Replacement, text: string): Replacement {
  return { start: Math.max(0, start - 1), end: text.length, text: `${start > 0 ? '\n' : ''}${added}`.slice(0, -1) }
}
