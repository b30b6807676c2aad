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
      if (counts.some(Boolean)) this.candidates.push({ path, line, text, counts, score: 0 })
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
    const rarities = this.frequencies.map((having) => Math.log(1 + (this.passages - having + 0.5) / (having + 0.5)))
    const meanLength = this.characters / this.passages
    for (const candidate of this.candidates) {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * candidate.text.length) / meanLength)
      const { counts } = candidate
      const sum = counts.reduce((total, n, i) => total + ((rarities[i] ?? 0) * n * (SATURATION + 1)) / (n + damping), 0)
      // A passage with more of the terms comes before one that is full of a single term.
      candidate.score = sum * counts.reduce((found, n) => found + Math.sign(n), 0)
    }
    this.candidates = this.candidates.sort((a, b) => b.score - a.score).slice(0, count)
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
