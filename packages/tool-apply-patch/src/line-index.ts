import { foldLookAlikes } from '@tackle/text'
import { holdersOf } from './holders.ts'

/** How a line is written for a comparison. */
export type Form = (line: string) => string

/** From strict to lax. Indentation always counts, since added lines would inherit a mistake in it. */
export const EXACT: Form = (line) => line
export const TRIMMED: Form = (line) => line.trimEnd()
export const FOLDED: Form = (line) => foldLookAlikes(line).trimEnd()

const WORD = /[\p{L}\p{N}_]+/gu
const WORD_CHARACTER = /[\p{L}\p{N}_]/u

/** For each key, the lines that have it, in order. */
type Places = Map<string, number[]>

/** Finds lines without going through the file each time, since a patch may have thousands of hunks. */
export class LineIndex {
  readonly lines: readonly string[]
  private readonly byForm = new Map<Form, { lines: string[]; places: Places }>()
  private readonly byAnchor = new Map<string, number[]>()
  private readonly anchors: readonly string[]
  private byWord: Places | undefined
  private byPart: Places | undefined

  /** `anchors` are all that `namedBy` will be asked for. */
  constructor(lines: readonly string[], anchors: readonly string[]) {
    this.lines = lines
    this.anchors = anchors
  }

  /** The lines from `first` to `last` at which the passage starts. */
  *find(passage: readonly string[], form: Form, first: number, last = Infinity): Generator<number> {
    const { lines, places } = this.inForm(form)
    const wanted = passage.map(form)
    const lists = wanted.map((line) => places.get(line) ?? [])
    const rarest = shortest(lists)
    const offset = lists.indexOf(rarest)
    const startsAt = passageTest(wanted, lines)
    for (let i = firstAtLeast(rarest, first + offset); i < rarest.length; i++) {
      const start = (rarest[i] ?? 0) - offset
      if (start > last) return
      if (startsAt(start)) yield start
    }
  }

  /** The lines that the text after `@@` names. `def load` means `def load():` sooner than `def load_all():`. */
  namedBy(anchor: string): number[] {
    const known = this.byAnchor.get(anchor)
    if (known) return known
    const sought = FOLDED(anchor)
    const { lines } = this.inForm(FOLDED)
    const byWord = this.byWord ?? placesOf(lines, (line) => new Set(line.match(WORD)))
    this.byWord = byWord
    const withWords = shortest((sought.match(WORD) ?? []).map((word) => byWord.get(word) ?? []))
    const likely = withWords.filter((at) => lines[at]?.includes(sought))
    const holders = likely.length > 0 ? likely : this.holdersOfPart(sought)
    const tiers = [
      holders.filter((at) => lines[at]?.trim() === sought),
      holders.filter((at) => !WORD_CHARACTER.test(lines[at]?.split(sought)[1]?.[0] ?? '')),
    ]
    const named = tiers.find((tier) => tier.length > 0) ?? holders
    this.byAnchor.set(anchor, named)
    return named
  }

  /** For an anchor that starts or ends inside a word, as most do in a language without spaces. */
  private holdersOfPart(sought: string): number[] {
    this.byPart ??= holdersOf(this.anchors.map(FOLDED), this.inForm(FOLDED).lines)
    return this.byPart.get(sought) ?? []
  }

  private inForm(form: Form): { lines: string[]; places: Places } {
    const known = this.byForm.get(form)
    if (known) return known
    const lines = this.lines.map(form)
    const index = { lines, places: placesOf(lines, (line) => [line]) }
    this.byForm.set(form, index)
    return index
  }
}

/** Where in a rising list the first number of at least `least` is. */
export function firstAtLeast(numbers: readonly number[], least: number): number {
  let [low, high] = [0, numbers.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((numbers[middle] ?? 0) < least) low = middle + 1
    else high = middle
  }
  return low
}

/** The first of the rising numbers that is at least `least`. */
export function nextFrom(numbers: readonly number[], least: number): number | undefined {
  return numbers[firstAtLeast(numbers, least)]
}

/**
 * Gives a test of whether the passage starts at a line, to be asked in rising order. By the method of Knuth, Morris and
 * Pratt it reads no line twice, even where both repeat one line thousands of times.
 */
function passageTest(passage: readonly string[], lines: readonly string[]): (start: number) => boolean {
  /** For each length of a match, the longest shorter one that ends at the same place. */
  const fallback = [0, 0]
  const extend = (length: number, line: string | undefined) => {
    let matched = length
    while (matched > 0 && passage[matched] !== line) matched = fallback[matched] ?? 0
    return passage[matched] === line ? matched + 1 : 0
  }
  for (let i = 1; i < passage.length; i++) fallback.push(extend(fallback[i] ?? 0, passage[i]))

  let at = 0
  let matched = 0
  return (start) => {
    const end = start + passage.length
    if (end > lines.length) return false
    if (at < start) [at, matched] = [start, 0]
    for (; at < end; at++) matched = extend(matched, lines[at])
    return matched === passage.length
  }
}

function placesOf(lines: readonly string[], keysOf: (line: string) => Iterable<string>): Places {
  const places: Places = new Map()
  for (const [at, line] of lines.entries()) {
    for (const key of keysOf(line)) {
      const list = places.get(key)
      if (list) list.push(at)
      else places.set(key, [at])
    }
  }
  return places
}

function shortest(lists: number[][]): number[] {
  return lists.reduce((best, list) => (list.length < best.length ? list : best), lists[0] ?? [])
}
