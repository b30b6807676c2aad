import { passagesOf } from './passages.ts'
import { fold, type Term, termsOf } from './terms.ts'

const MAX_SHOWN_LENGTH = 600
const TOPIC_WEIGHT = 0.3
// BM25's k1 and b.
const SATURATION = 1.2
const LENGTH_WEIGHT = 0.7
/** How many passages stay in the running beside those that will be shown. */
const SPARE_CANDIDATES = 200

export interface Hit {
  path: string
  line: number
  text: string
  score: number
}

interface Candidate extends Hit {
  /** For each term. */
  counts: number[]
}

/** Scores passages by BM25 as they go by. It builds no index, so its memory does not grow with the notes. */
export class Ranking {
  private readonly terms: Term[]
  private readonly limit: number
  /** For each term, the passages that have it. */
  private readonly frequencies: number[]
  private passages = 0
  private characters = 0
  private candidates: Candidate[] = []
  /** These two are as of the last pruning of the candidates. */
  private rarities: number[] = []
  private scoreToBeat = 0

  constructor(query: string, limit: number) {
    this.terms = termsOf(query)
    this.limit = limit
    this.frequencies = this.terms.map(() => 0)
  }

  /** A passage also counts the heading above it and its file's name. */
  add(path: string, lines: Iterable<string>): void {
    const name = path.replace(/^memory\/|\.md$/gi, '')
    let topic: { heading: string; counts: number[] } | undefined
    for (const { line, text, heading } of passagesOf(lines)) {
      if (topic?.heading !== heading) topic = { heading, counts: this.countsIn(`${name} ${heading}`) }
      const counts = this.countsIn(text)
      for (let i = 0; i < counts.length; i++) {
        counts[i] = (counts[i] ?? 0) + TOPIC_WEIGHT * (topic.counts[i] ?? 0)
        if (counts[i] !== 0) this.frequencies[i] = (this.frequencies[i] ?? 0) + 1
      }
      this.passages++
      this.characters += text.length
      const score = this.scoreOf(counts, text.length)
      if (score > this.scoreToBeat) this.candidates.push({ path, line, text, counts, score })
      if (this.candidates.length > 2 * (this.limit + SPARE_CANDIDATES)) this.keepBest(this.limit + SPARE_CANDIDATES)
    }
  }

  best(): Hit[] {
    this.keepBest(this.limit)
    return this.candidates.map(({ path, line, text, score }) => {
      return { path, line, text: this.aroundMatch(text), score: Number(score.toFixed(2)) }
    })
  }

  private countsIn(text: string): number[] {
    const folded = fold(text)
    return this.terms.map((term) => term.countIn(folded))
  }

  /** A term's rarity is known only at the end, so the spare candidates allow for its drift. */
  private keepBest(count: number): void {
    this.rarities = this.frequencies.map((having) => Math.log(1 + (this.passages - having + 0.5) / (having + 0.5)))
    for (const candidate of this.candidates) candidate.score = this.scoreOf(candidate.counts, candidate.text.length)
    this.candidates = this.candidates.sort((a, b) => b.score - a.score).slice(0, count)
    this.scoreToBeat = this.candidates.at(-1)?.score ?? 0
  }

  private scoreOf(counts: number[], length: number): number {
    const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length * this.passages) / this.characters)
    let sum = 0
    let found = 0
    for (let i = 0; i < counts.length; i++) {
      const count = counts[i] ?? 0
      sum += ((this.rarities[i] ?? 1) * count * (SATURATION + 1)) / (count + damping)
      found += Math.sign(count)
    }
    // A passage with more of the terms comes before one that is full of a single term.
    return sum * found
  }

  private aroundMatch(text: string): string {
    if (text.length <= MAX_SHOWN_LENGTH) return text
    const folded = fold(text)
    const found = this.terms.map((term) => term.indexIn(folded)).find((at) => at >= 0) ?? 0
    const start = Math.max(0, found - MAX_SHOWN_LENGTH / 3)
    const end = start + MAX_SHOWN_LENGTH
    return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`
  }
}
