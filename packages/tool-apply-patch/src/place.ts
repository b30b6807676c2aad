import { nearestLines } from '@tackle/text'
import { Outline } from './blocks.ts'
import { EXACT, FOLDED, firstAtLeast, LineIndex, nextFrom, TRIMMED } from './line-index.ts'
import type { Hunk } from './parse.ts'

const MAX_LINES_LISTED = 10

/** A hunk, and the lines from `start` up to `end` that it matches. */
export interface Placed {
  hunk: Hunk
  start: number
  end: number
}

/** An `@@` line, and the last line at which a hunk under it may start. */
interface Block {
  head: number
  reach: number
}

/** Finds the one place of each hunk, in the order of the file. Throws for a hunk that has none, or several. */
export function placeHunks(lines: readonly string[], hunks: readonly Hunk[], path: string): Placed[] {
  const placer = new Placer(lines, hunks, path)
  const placed = hunks.map((hunk, index) => placer.place(hunk, index))
  for (const [index, one] of placed.entries()) placer.requireUnique(one, index, placed[index + 1])

  const ordered = placed.toSorted((a, b) => a.start - b.start || a.end - b.end)
  const overlapping = ordered.find(({ start }, i) => start < (ordered[i - 1]?.end ?? 0))
  if (!overlapping) return ordered
  const problem = `overlaps another at line ${overlapping.start + 1}. Join the two.`
  throw placer.fault(placed.indexOf(overlapping), problem)
}

class Placer {
  private readonly index: LineIndex
  private readonly outline: Outline
  private readonly path: string
  /** Where the last hunk ended, and the block that it was in. */
  private cursor = 0
  private lastBlock: Block | undefined

  constructor(lines: readonly string[], hunks: readonly Hunk[], path: string) {
    const anchors = hunks.flatMap((hunk) => hunk.anchors)
    this.index = new LineIndex(lines, anchors)
    this.outline = new Outline(lines, path)
    this.path = path
  }

  place(hunk: Hunk, number: number): Placed {
    const start = hunk.anchors.length > 0 ? this.atAnchor(hunk, number) : this.ahead(hunk, number)
    this.cursor = start + oldLinesOf(hunk).length
    return { hunk, start, end: this.cursor }
  }

  /** A hunk with no anchor must not fit a second time before the next hunk. */
  requireUnique({ hunk, start, end }: Placed, number: number, next: Placed | undefined): void {
    if (hunk.anchors.length > 0 || start === end) return
    const limit = next && next.start >= end ? next.start : this.index.lines.length
    const old = oldLinesOf(hunk)
    const form = [EXACT, TRIMMED].find((strict) => first(this.index.find(old, strict, start, start)) !== undefined)
    const starts = [...this.index.find(old, form ?? FOLDED, start, limit - old.length)]
    if (starts.length > 1) throw this.ambiguity(number, starts)
  }

  fault(number: number, problem: string): Error {
    return new Error(`Nothing was changed. Hunk ${number + 1} of ${this.path} ${problem}`)
  }

  private ahead(hunk: Hunk, number: number): number {
    const old = oldLinesOf(hunk)
    if (old.length === 0) return this.index.lines.length
    for (const form of [EXACT, TRIMMED, FOLDED]) {
      const start = first(this.index.find(old, form, this.earliest(hunk, this.cursor)))
      if (start !== undefined) return start
    }
    throw this.mismatch(hunk, number, 'where it is placed. Give hunks in the order of the file')
  }

  /** The first block ahead in which the hunk fits; else the one block behind, for a hunk that is out of order. */
  private atAnchor(hunk: Hunk, number: number): number {
    const absent = hunk.anchors.find((anchor) => this.index.namedBy(anchor).length === 0)
    if (absent !== undefined) {
      const nearest = nearestLines(this.index.lines.join('\n'), absent)
      throw this.fault(number, `has "@@ ${absent}", which is not found. ${nearest}`)
    }
    const ahead = first(this.fits(hunk, number, this.cursor, Infinity))
    // Two hunks can be in one function.
    const head = this.lastBlock?.head ?? Infinity
    const further = first(this.fits(hunk, number, head, head, this.cursor))
    const near = [further, ahead].filter((fit) => fit !== undefined)
    const fits = near.length > 0 ? near : [...this.fits(hunk, number, 0, this.cursor - 1)]
    const starts = [...new Set(fits.map(({ start }) => start))]
    if (starts.length > 1) throw this.ambiguity(number, starts)
    const [fit] = fits
    if (!fit) throw this.mismatch(hunk, number, `under "@@ ${hunk.anchors.at(-1)}", only elsewhere. Check that line`)
    this.lastBlock = fit.block
    return fit.start
  }

  /** Where the hunk fits, from the line `from` on, in each block whose head is between two lines. */
  private *fits(hunk: Hunk, number: number, firstHead: number, lastHead: number, from = 0) {
    const old = oldLinesOf(hunk)
    for (const block of this.blocks(hunk.anchors, firstHead, lastHead)) {
      if (old.length === 0) {
        if (from > 0) continue
        yield { block, start: hunk.atEnd ? this.index.lines.length : block.head + 1 }
        continue
      }
      // The context may start with the anchor line itself.
      const earliest = this.earliest(hunk, Math.max(from, block.head))
      const reach = hunk.atEnd ? Infinity : block.reach
      const start = first(this.index.find(old, FOLDED, earliest, reach))
      if (start === undefined) continue
      const exact = first(this.index.find(old, EXACT, earliest, reach)) ?? start
      if (exact !== start) throw this.ambiguity(number, [start, exact])
      yield { block, start }
    }
  }

  /** The blocks that the last anchor names, each inside one that the anchor before it names. */
  private *blocks(anchors: readonly string[], firstHead: number, lastHead: number): Generator<Block> {
    const heads = this.index.namedBy(anchors.at(-1) ?? '')
    const outer = anchors.slice(0, -1)
    for (let head = nextFrom(heads, firstHead); head !== undefined && head <= lastHead; ) {
      const isInside = this.isInside(head, outer)
      if (isInside) yield { head, reach: this.outline.reachOf(head) }
      // Every class may have this method, so those before the next outer line are passed over together.
      const passed = isInside ? head : nextFrom(this.index.namedBy(outer.at(-1) ?? ''), head)
      head = nextFrom(heads, (passed ?? Infinity) + 1)
    }
  }

  private isInside(line: number, anchors: readonly string[]): boolean {
    const anchor = anchors.at(-1)
    if (anchor === undefined) return true
    const heads = this.index.namedBy(anchor)
    const head = heads[firstAtLeast(heads, line) - 1]
    return head !== undefined && line <= this.outline.reachOf(head) && this.isInside(head, anchors.slice(0, -1))
  }

  private earliest(hunk: Hunk, from: number): number {
    return hunk.atEnd ? Math.max(from, this.index.lines.length - oldLinesOf(hunk).length) : from
  }

  private mismatch(hunk: Hunk, number: number, ifElsewhere: string): Error {
    const old = oldLinesOf(hunk)
    const isElsewhere = first(this.index.find(old, FOLDED, 0)) !== undefined
    const nearest = nearestLines(this.index.lines.join('\n'), old.join('\n'))
    return this.fault(number, `does not match the file${isElsewhere ? ` ${ifElsewhere}` : ''}. ${nearest}`)
  }

  private ambiguity(number: number, starts: number[]): Error {
    const numbers = starts.slice(0, MAX_LINES_LISTED).map((start) => start + 1)
    const problem = `fits ${starts.length} places (lines ${numbers.join(', ')}). Add context, or an @@ line.`
    return this.fault(number, problem)
  }
}

function oldLinesOf(hunk: Hunk): string[] {
  return hunk.lines.filter(({ mark }) => mark !== '+').map(({ text }) => text)
}

function first<T>(items: Iterable<T>): T | undefined {
  const [item] = items
  return item
}
