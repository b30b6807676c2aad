/** About a thousand tokens in any language: more than a rule of dashes or a column of zeros takes. */
const MIN_BYTES = 4000
/** Less benefit of the doubt, for a reply that ran into the output limit or that takes minutes on the user's CPU. */
export const STRICT_MIN_BYTES = 800
const MIN_COPIES = 5
const MAX_PERIOD = 3000
const PROBE_LENGTH = 32
const WINDOW = (MIN_COPIES + 1) * MAX_PERIOD
const CHECK_EVERY = 256

/** If the text ends in one passage said over and over, gives it up to the end of the first copy. */
export function withoutRepeats(text: string, minBytes = MIN_BYTES): string | undefined {
  const probeAt = text.length - PROBE_LENGTH
  const probe = text.slice(probeAt)
  for (let period = 1; period <= Math.min(MAX_PERIOD, probeAt); period++) {
    if (!text.startsWith(probe, probeAt - period)) continue
    let start = text.length - period
    while (start > 0 && text[start - 1] === text[start - 1 + period]) start--
    if (text.length - start >= MIN_COPIES * period && Buffer.byteLength(text.slice(start)) >= minBytes) {
      return text.slice(0, start + period).toWellFormed()
    }
  }
  return undefined
}

/** Collects a stream of text, and notices when it has begun to repeat itself. */
export class RepetitionWatch {
  text = ''
  private tail = ''
  private unchecked = 0
  private wasRepeating = false
  private readonly minBytes: number | undefined

  constructor(minBytes?: number) {
    this.minBytes = minBytes
  }

  /** Returns whether the repeats are going on. A reply that comes in one piece has ended by itself, and is left alone. */
  add(delta: string): boolean {
    this.text += delta
    this.tail += delta
    this.unchecked += delta.length
    if (this.unchecked < CHECK_EVERY) return false
    this.unchecked = 0
    this.tail = this.tail.slice(-WINDOW)
    const { wasRepeating } = this
    this.wasRepeating = withoutRepeats(this.tail, this.minBytes) !== undefined
    return wasRepeating && this.wasRepeating
  }
}
