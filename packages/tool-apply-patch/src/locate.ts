import { nearestLines } from '@tackle/text'
import type { Replacement } from '@tackle/workspace'
import type { Hunk } from './parse.ts'

const MAX_LINES_LISTED = 10

/** From strict to lax. Indentation always counts, since added lines would inherit a mistake in it. */
const FORMS: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) =>
    line
      .trimEnd()
      .replace(/[‐-―−]/g, '-')
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/\p{Zs}/gu, ' '),
]

/** What the hunks replace in a text with LF line ends. Context lines are never replaced, so a lax match keeps them. */
export function replacementsFor(text: string, hunks: readonly Hunk[], path: string): Replacement[] {
  // The last line is given an ending here, and the result is fitted to the real text afterwards.
  const lacksFinalEnd = text !== '' && !text.endsWith('\n')
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n')
  const offsets = [0]
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1)

  const replacements: Replacement[] = []
  for (const { hunk, start } of place(lines, hunks, path)) {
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

function place(lines: string[], hunks: readonly Hunk[], path: string): { hunk: Hunk; start: number }[] {
  const fault = (index: number, problem: string) =>
    new Error(`Nothing was changed. Hunk ${index + 1} of ${path} ${problem}`)
  let cursor = 0
  const placed = hunks.map((hunk, index) => {
    let from = cursor
    for (const anchor of hunk.anchors) {
      const at = findAnchor(lines, anchor, from, cursor === from)
      if (at < 0)
        throw fault(index, `has "@@ ${anchor}", which is not found. ${nearestLines(lines.join('\n'), anchor)}`)
      from = at + 1
    }
    const old = hunk.lines.filter(({ mark }) => mark !== '+').map(({ text }) => text)
    const isAnchored = hunk.anchors.length > 0
    // The context may start with the anchor line itself.
    const earliest = Math.max(cursor, isAnchored ? from - 1 : from)
    const addAt = isAnchored && !hunk.atEnd ? Math.max(cursor, from) : lines.length
    const starts =
      old.length === 0
        ? [addAt]
        : findAll(lines, old, hunk.atEnd ? Math.max(earliest, lines.length - old.length) : earliest)
    const [start] = starts
    if (start === undefined) {
      const order = findAll(lines, old, 0).length > 0 ? ' where it is placed. Give hunks in the order of the file' : ''
      throw fault(index, `does not match the file${order}. ${nearestLines(lines.join('\n'), old.join('\n'))}`)
    }
    cursor = start + old.length
    return { hunk, start, starts: from > earliest ? [start] : starts, length: old.length }
  })

  for (const [index, { starts, length }] of placed.entries()) {
    const rivals = starts.filter((start) => start + length <= (placed[index + 1]?.start ?? lines.length))
    if (rivals.length < 2) continue
    const numbers = rivals.slice(0, MAX_LINES_LISTED).map((start) => start + 1)
    throw fault(index, `fits ${rivals.length} places (lines ${numbers.join(', ')}). Add context, or an @@ line.`)
  }
  return placed
}

/** With `mayBeBehind`, an anchor that an earlier hunk has passed counts too: two hunks can be in one function. */
function findAnchor(lines: string[], anchor: string, from: number, mayBeBehind: boolean): number {
  const tests: ((line: string) => boolean)[] = [
    (line) => line.trim() === anchor,
    // `def load` means `def load():` sooner than `def load_all():`.
    (line) => line.includes(anchor) && !/^[\p{L}\p{N}_]/u.test(line.slice(line.indexOf(anchor) + anchor.length)),
    (line) => line.includes(anchor),
  ]
  for (const fits of tests) {
    const ahead = lines.findIndex((line, i) => i >= from && fits(line))
    const at = ahead < 0 && mayBeBehind ? lines.findLastIndex(fits) : ahead
    if (at >= 0) return at
  }
  return -1
}

function findAll(lines: string[], sought: string[], from: number): number[] {
  for (const form of FORMS) {
    const [have, want] = [lines.slice(from).map(form), sought.map(form)]
    const starts: number[] = []
    for (let at = 0; at + want.length <= have.length; at++) {
      if (want.every((line, i) => have[at + i] === line)) starts.push(from + at)
    }
    if (starts.length > 0) return starts
  }
  return []
}
