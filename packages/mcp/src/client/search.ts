import type { WireSchema } from '@tackle/host'

/** A word in a tool's name says more about it than one in its description. */
const NAME_WEIGHT = 3

/** The tools that fit the query, the best first. A rare word counts for more than a common one. */
export function rankTools<Tool extends WireSchema>(tools: Tool[], query: string): Tool[] {
  const asked = query.toLowerCase().split(/[\s,]+/)
  const named = tools.filter(({ name }) => asked.includes(name.toLowerCase()))
  if (named.length > 0) return named

  const scored = tools.map((tool) => {
    const text = `${tool.name} ${tool.description} ${Object.keys(tool.parameters.properties ?? {})}`
    return { tool, name: tool.name.toLowerCase(), text: text.toLowerCase(), score: 0 }
  })
  for (const word of wordsOf(query)) {
    const hits = scored.filter(({ text }) => text.includes(word))
    const rarity = Math.log(1 + tools.length / hits.length)
    for (const hit of hits) hit.score += hit.name.includes(word) ? rarity * NAME_WEIGHT : rarity
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool)
}

/** The segmenter also splits Chinese. A plural is sought without its ending, and so finds both forms. */
function wordsOf(query: string): Set<string> {
  const segments = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(query.replace(/[_.:]/g, ' '))
  const words = [...segments].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment.toLowerCase())
  return new Set(words.map((word) => word.replace(/(?<=\w{3})(?:ies|es|s)$/, '')))
}
