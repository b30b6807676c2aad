import { STRAY } from './characters.ts'
import { commonEnds } from './common-ends.ts'
import { changedLines, splitLines } from './diff.ts'

/** The text from the offset `start` up to `end` gives way to `text`. */
export interface Replacement {
  start: number
  end: number
  text: string
}

/**
 * Cuts the replacement of one text by another down to what it really changes. A line that is only repeated, as context
 * or in a rewrite of the whole file, then keeps its own ending and any stray byte.
 */
export async function narrow(before: string, after: string): Promise<Replacement[]> {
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
