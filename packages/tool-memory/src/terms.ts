import { editDistance } from '@tackle/text'

const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}]'
const LETTER = `[[\\p{L}\\p{N}\\p{M}]--${UNSPACED}]`
const WORDS = new RegExp(`(${UNSPACED}+)|${LETTER}+`, 'gv')
const LONG_WORD = /^[a-z]{4,}$/
const TYPOS_PER_LETTER = 0.2
const MAX_TYPOS = 3
/** What a word counts for that only begins with the term, or is the term with a typo. */
const NEAR_MATCH = 0.4
const MAX_REMEMBERED_WORDS = 20_000
/** How far a word is followed. A run of millions of letters, as in a hex dump, would overflow the regex's stack. */
const MAX_ENDING_LENGTH = 1000

/** A term of a query. Both methods take folded text. */
export interface Term {
  /** How often it occurs. A near match counts as a fraction. */
  countIn(text: string): number
  /** Where it first occurs, or -1. */
  indexIn(text: string): number
}

export function fold(text: string): string {
  const isAscii = Buffer.byteLength(text) === text.length
  return (isAscii ? text : text.normalize('NFKC')).toLowerCase()
}

/** Chinese has no spaces, so its terms are pairs of characters. */
export function termsOf(query: string): Term[] {
  const terms = new Map<string, Term>()
  for (const [word, unspaced] of fold(query).matchAll(WORDS)) {
    const characters = [...word]
    const pairs = characters.slice(1).map((character, i) => characters[i] + character)
    if (!unspaced) terms.set(word, wordTerm(word))
    else for (const text of pairs.length > 0 ? pairs : characters) terms.set(text, substringTerm(text))
  }
  return [...terms.values()]
}

function substringTerm(term: string): Term {
  return {
    countIn(text) {
      let count = 0
      for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) count++
      return count
    },
    indexIn: (text) => text.indexOf(term),
  }
}

function wordTerm(term: string): Term {
  const typos = LONG_WORD.test(term) ? Math.min(MAX_TYPOS, Math.round(term.length * TYPOS_PER_LETTER)) : 0
  // Cut in one piece more than there are typos, the term keeps a piece whole. So only words with one are looked at.
  const cut = (i: number) => Math.round((i * term.length) / (typos + 1))
  const pieces = Array.from({ length: typos + 1 }, (_, i) => term.slice(cut(i), cut(i + 1)))
  const reach = term.length + MAX_ENDING_LENGTH
  const candidates = new RegExp(`(?:${pieces.join('|')})${LETTER}{0,${reach}}(?<=(${LETTER}{1,${2 * reach}}))`, 'gv')
  const weights = new Map([[term, 1]])
  function weigh(word = ''): number {
    const known = weights.get(word)
    if (known !== undefined || typos === 0) return known ?? 0
    const isTypo = () => Math.abs(word.length - term.length) <= typos && editDistance(word, term) <= typos
    const weight = word.startsWith(term) || isTypo() ? NEAR_MATCH : 0
    if (weights.size < MAX_REMEMBERED_WORDS) weights.set(word, weight)
    return weight
  }
  return {
    countIn(text) {
      let count = 0
      for (let match = candidates.exec(text); match; match = candidates.exec(text)) count += weigh(match[1])
      return count
    },
    indexIn: (text) => [...text.matchAll(candidates)].find(([, word]) => weigh(word) > 0)?.index ?? -1,
  }
}
