import { STRAY } from './characters.ts'
import { changedLines, splitLines } from './diff.ts'

/** The text from the offset `start` up to `end` gives way to `text`. */
export interface Replacement {
  start: number
  end: number
  text: string
}

/**
 * Cuts replacements down to what they really change. A line that is only repeated, as context or in a rewrite of the
 * whole file, then keeps its own ending and any stray byte.
 */
export async function narrow(text: string, replacements: readonly Replacement[]): Promise<Replacement[]> {
  const narrowed: Replacement[] = []
  // To replace all matches is to make the same change many times.
  let last = { old: '', next: '', parts: [] as Replacement[] }
  for (const { start, end, text: next } of replacements) {
    const old = text.slice(start, end)
    if (old !== last.old || next !== last.next) last = { old, next, parts: await differences(old, next) }
    for (const part of last.parts) narrowed.push({ start: start + part.start, end: start + part.end, text: part.text })
  }
  return narrowed
}

async function differences(before: string, after: string): Promise<Replacement[]> {
  const narrowed: Replacement[] = []
  const add = (start: number, old: string, next: string, anchors: string[]) => {
    const [head, tail] = commonEnds(old, next)
    const removed = old.slice(head, old.length - tail)
    const added = next.slice(head, next.length - tail)
    let at = start + head
    const [anchor, ...rest] = anchors
    if (removed === added) return
    if (anchor === undefined) return void narrowed.push({ start: at, end: at + removed.length, text: added })
    // Where both sides have as many of an anchor, those stay and the pieces between them are replaced.
    const [olds, news] = [removed.split(anchor), added.split(anchor)]
    if (olds.length !== news.length) return add(at, removed, added, rest)
    for (const [i, piece] of olds.entries()) {
      add(at, piece, news[i] ?? '', rest)
      at += piece.length + 1
    }
  }

  const lines = splitLines(before)
  let line = 0
  let at = 0
  for (const change of await changedLines(lines, splitLines(after))) {
    for (; line < change.start; line++) at += lines[line]?.length ?? 0
    add(at, lines.slice(change.start, change.end).join(''), change.lines.join(''), ['\n', STRAY])
  }
  return narrowed
}

/** How many units the texts share at the start and then at the end, never half of a surrogate pair. */
function commonEnds(a: string, b: string): [number, number] {
  const shorter = Math.min(a.length, b.length)
  let head = 0
  let tail = 0
  while (head < shorter && a[head] === b[head]) head++
  if (splitsPair(a, head)) head--
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++
  if (splitsPair(a, a.length - tail)) tail--
  return [head, tail]
}

export function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff
}
