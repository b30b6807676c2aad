// Tells which of several groups of phrasings a request belongs to: a logistic regression on words and pairs of words.

const FEW = 8
const TELLTALE_WEIGHT = 20
const WORD = /^(?:[a-z]{4,}|\p{Script=Han} \p{Script=Han})$/u
const TURNS = 200
const LEARNING_RATE = 2
const PLACEHOLDER = /^(?:FILE|SCRIPT|FOLDER|NEW|TEXT|COMMAND)$/
const QUESTION_WORD = /\b(?:what|which|who|when|where|how)\b|多少|什么|[哪几谁啥吗]/i

/** Learns from the phrasings, and gives a function that tells each group's share of a text. The shares add up to 1. */
export function learn(groups: readonly (readonly string[])[]): (text: string) => number[] {
  const phrasings = groups.map((texts) => texts.map(featuresOf))
  const weights = new Map([...new Set(phrasings.flat(2))].map((feature) => [feature, new Float64Array(groups.length)]))
  const rowsOf = (features: readonly string[]) => features.flatMap((feature) => weights.get(feature) ?? [])
  const lists = phrasings.map((list) => list.map(rowsOf))
  // The groups take turns, and a short list starts again, so that none wins by its size or its place.
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [right, list] of lists.entries()) nudge(list[turn % list.length] ?? [], right, groups.length)
  }
  for (const group of groups.keys()) {
    for (const row of rowsOf([...telltalesOf(phrasings, group)])) row[group] = TELLTALE_WEIGHT
  }
  return (text) => [...sharesOf(rowsOf(featuresOf(text)), groups.length)]
}

/** A few phrasings cannot show which of their words matter, so those are the ones that no other group has. */
function telltalesOf(phrasings: readonly string[][][], group: number): Set<string> {
  const own = phrasings[group] ?? []
  if (own.length >= FEW) return new Set()
  const others = new Set(phrasings.toSpliced(group, 1).flat(2))
  return new Set(own.flat().filter((feature) => !others.has(feature) && WORD.test(feature)))
}

/** Moves the weights of one phrasing's features towards its group. */
function nudge(rows: readonly Float64Array[], right: number, count: number): void {
  const shares = sharesOf(rows, count)
  const rate = LEARNING_RATE / Math.sqrt(rows.length)
  for (let group = 0; group < count; group++) {
    const step = rate * (Number(group === right) - (shares[group] ?? 0))
    for (const row of rows) row[group] = (row[group] ?? 0) + step
  }
}

function sharesOf(rows: readonly Float64Array[], count: number): Float64Array {
  const odds = new Float64Array(count)
  let total = 0
  for (let group = 0; group < count; group++) {
    let score = 0
    for (const row of rows) score += row[group] ?? 0
    odds[group] = Math.exp(score / Math.sqrt(rows.length || 1))
    total += odds[group] ?? 0
  }
  return odds.map((value) => value / total)
}

/** Chinese has no spaces, so each of its characters is a word. */
function featuresOf(text: string): string[] {
  const words = (text.match(/[A-Za-z]+|\d+|\p{Script=Han}/gu) ?? []).map(stemOf)
  const plain = words.map((word) => (word === 'SCRIPT' ? 'FILE' : word))
  const pairs = plain.map((word, index) => `${plain[index - 1] ?? ''} ${word}`)
  return [...new Set([...words, ...plain, ...pairs, ...(QUESTION_WORD.test(text) ? ['?'] : [])])]
}

function stemOf(word: string): string {
  if (PLACEHOLDER.test(word)) return word
  return /^\d/.test(word) ? '0' : word.toLowerCase().replace(/(?<=\w{3})(?:ing|ed|e)$/, '')
}
