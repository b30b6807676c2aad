/** Characters that a reader takes for plain ones, or does not see. */
const KINDS: { pattern: RegExp; plain: string; name: string }[] = [
  { pattern: /[\u00a0\u2007\u202f]/g, plain: ' ', name: 'a no-break space' },
  { pattern: /[\u2000-\u200a\u205f\u3000]/g, plain: ' ', name: 'a space of another width' },
  { pattern: /[‘’‚‛]/g, plain: "'", name: 'a curly quote' },
  { pattern: /[“”„‟]/g, plain: '"', name: 'a curly quote' },
  { pattern: /[‐-―−]/g, plain: '-', name: 'a dash' },
  { pattern: /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, plain: '', name: 'an invisible character' },
]
const COMBINING = /\p{M}/u
const NOT_ASCII = /[^\p{ASCII}]/gu

/** The text with plain spaces, quotes and dashes, composed accents and nothing invisible. Lines stay as they are. */
export function foldLookAlikes(text: string): string {
  if (text.search(NOT_ASCII) < 0) return text
  const plainText = KINDS.reduce((rest, { pattern, plain }) => rest.replace(pattern, plain), text)
  return plainText.normalize('NFC')
}

/** Says how `actual` differs from a text that looks the same, as in `has a no-break space (U+00A0)`. */
export function describeLookAlikes(actual: string, typed: string): string {
  const own = lookAlikesIn(actual).filter((found) => !lookAlikesIn(typed).includes(found))
  if (own.length > 0) return `has ${own.join(' and ')}`
  const others = lookAlikesIn(typed).join(' or ')
  return others ? `does not have ${others} where yours does` : 'has other forms of the same letters'
}

/** The text as a JSON string, in which each look-alike is an escape that can be copied. */
export function spellOut(text: string): string {
  return JSON.stringify(text).replace(NOT_ASCII, (character) =>
    nameOf(character) && character.length === 1 ? `\\u${codeOf(character)}` : character,
  )
}

function lookAlikesIn(text: string): string[] {
  return [...new Set(text.match(NOT_ASCII))].flatMap((character) => {
    const name = nameOf(character)
    return name ? `${name} (U+${codeOf(character)})` : []
  })
}

function nameOf(character: string): string | undefined {
  if (COMBINING.test(character)) return 'a decomposed accent'
  return KINDS.find(({ pattern }) => character.search(pattern) === 0)?.name
}

function codeOf(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
}
