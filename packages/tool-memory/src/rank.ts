import MiniSearch from 'minisearch'

export interface Passage {
  path: string
  /** Of its first line, from 1. */
  line: number
  text: string
  score: number
}

const MAX_PASSAGE_LINES = 6
const MAX_PASSAGE_LENGTH = 600
const STARTS_PASSAGE = /^\s*(#|[-*+] |\d+[.)] )/
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}'
const WORDS = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu')

/** The passages that fit the query, best first. A passage also counts the heading above it and its file's name. */
export function rank(query: string, notes: { path: string; lines: string[] }[], limit: number): Passage[] {
  const passages = notes.flatMap(({ path, lines }) => passagesOf(path, lines))
  const index = new MiniSearch({ fields: ['text', 'topic'], tokenize: (text) => termsOf(text, true) })
  index.addAll(passages.map((passage, id) => ({ id, ...passage })))
  const isLongWord = (term: string) => /^[a-z]{4,}$/.test(term)
  const hits = index.search(query, {
    tokenize: (text) => termsOf(text, false),
    prefix: isLongWord,
    fuzzy: (term) => isLongWord(term) && 0.2,
    boost: { topic: 0.3 },
  })
  return hits.slice(0, limit).flatMap(({ id, score, terms }) => {
    const passage = passages[id]
    if (!passage) return []
    return {
      path: passage.path,
      line: passage.line,
      text: around(passage.text, terms),
      score: Number(score.toFixed(2)),
    }
  })
}

/** Chinese has no spaces, so its terms are pairs of characters. Single ones are indexed too, for a query of one. */
function termsOf(text: string, withSingles: boolean): string[] {
  return [...text.normalize('NFKC').matchAll(WORDS)].flatMap(([word, unspaced]) => {
    if (!unspaced) return word
    const singles = [...unspaced]
    const pairs = singles.slice(1).map((character, i) => singles[i] + character)
    return withSingles || pairs.length === 0 ? [...singles, ...pairs] : pairs
  })
}

function passagesOf(path: string, lines: string[]) {
  const passages: { path: string; line: number; text: string; topic: string }[] = []
  const name = path.replace(/^memory\/|\.md$/gi, '')
  let heading = ''
  let current: (typeof passages)[number] | undefined
  for (const [index, text] of lines.entries()) {
    if (text.startsWith('#')) heading = text
    if (text.trim() === '') current = undefined
    else if (current && !STARTS_PASSAGE.test(text) && index + 1 - current.line < MAX_PASSAGE_LINES)
      current.text += `\n${text}`
    else {
      current = { path, line: index + 1, text, topic: `${name} ${heading}` }
      passages.push(current)
    }
  }
  return passages
}

function around(text: string, terms: string[]): string {
  if (text.length <= MAX_PASSAGE_LENGTH) return text
  const found = terms.map((term) => text.toLowerCase().indexOf(term)).find((at) => at >= 0) ?? 0
  const start = Math.max(0, found - MAX_PASSAGE_LENGTH / 3)
  const end = start + MAX_PASSAGE_LENGTH
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`
}
