import { type Character, characterReader } from './characters.ts'
import { DOUBLE_BYTE } from './encodings.ts'

/** Roughly the bits of surprise at meeting each kind of character in real text. Only their differences matter. */
const COST = {
  repeat: 4,
  ascii: 5,
  space: 5,
  commonLetter: 8,
  // Nearly every byte is one, so it proves less.
  thaiLetter: 8.5,
  letter: 11,
  commonSymbol: 11,
  commonIdeograph: 12,
  rare: 16,
  lessCommonIdeograph: 17,
  rareIdeograph: 20,
  control: 22,
  stray: 24,
}

type Script = 'ascii' | 'latin' | 'alphabet' | 'cjk' | 'symbol' | 'none'

// These are functions, since making a pattern with a Unicode property takes long, and most runs meet only UTF-8.
const kinds = (): [RegExp, Script, number][] => [
  [/[A-Za-z]/, 'ascii', COST.ascii],
  [/\p{ASCII}/u, 'none', COST.ascii],
  [/\u00a0/, 'none', COST.commonLetter],
  [/\ufffd/, 'none', COST.stray],
  [/[\p{Cc}\p{Co}\p{Cn}]/u, 'symbol', COST.control],
  [/[ÿÐÞÝ]/, 'latin', COST.letter],
  [/[À-ÖØ-öø-ſ]/, 'latin', COST.commonLetter],
  [/[Α-ώЁ-џҐґא-תء-ي]/, 'alphabet', COST.commonLetter],
  [/[ก-๛]/, 'alphabet', COST.thaiLetter],
  [/[\u3000-\u30ff\uff01-\uff5e]/, 'cjk', COST.commonLetter],
  [/[¡£§©ª«®°±²³´µ·º»¼½¾¿×–—‘’“”„•…€™←-⇿─-➿\u{1f300}-\u{1faff}]/u, 'symbol', COST.commonSymbol],
]
const isHan = (text: string) => /\p{Script=Han}/u.test(text)
const isIdeograph = (text: string) => /[\p{Script=Han}가-힣]/u.test(text)

const KANA = /[ぁ-ヺ]/
const JAPANESE = new Set(['shift_jis', 'euc-jp', 'utf-8'])

interface Glyph {
  text: string
  script: Script
  cost: number
}

const EDGE: Glyph = { text: '', script: 'none', cost: 0 }
const glyphsByEncoding = new Map<string, Map<Character, Glyph>>()

/** How unlike real text the bytes are when read in an encoding. The lowest of several readings is the likeliest. */
export function implausibility(bytes: Uint8Array, encoding: string): number {
  const glyphs = readGlyphs(bytes, encoding)
  let total = 0
  let run = 0
  for (const [i, glyph] of glyphs.entries()) {
    const before = glyphs[i - 1] ?? EDGE
    // Korean has spaces between its words, and Chinese and Japanese have none.
    if (before.text === ' ' && isHan(glyph.text) && isHan(glyphs[i - 2]?.text ?? '')) total += COST.space
    run = glyph.script === 'latin' || glyph.script === 'symbol' ? run + 1 : 0
    if (glyph.script === 'ascii' || glyph.script === 'none') total += glyph.cost
    else if (glyph.text === before.text && glyph.script === 'symbol') total += COST.repeat
    else total += glyph.cost + costInContext(glyph, before, glyphs[i + 1] ?? EDGE, run)
  }
  return total
}

/** Of the characters beyond ASCII, the share that real text in this encoding seldom has. */
export function shareOfOddities(bytes: Uint8Array, encoding: string): number {
  const glyphs = readGlyphs(bytes, encoding).filter(({ cost }) => cost > COST.ascii)
  const isOdd = ({ text, cost }: Glyph) => cost > COST.commonIdeograph || (KANA.test(text) && !JAPANESE.has(encoding))
  return glyphs.filter(isOdd).length / Math.max(1, glyphs.length)
}

/** `run` counts the accented letters and symbols in a row, up to and with this one. */
function costInContext(glyph: Glyph, before: Glyph, after: Glyph, run: number): number {
  const asciiNeighbours = Number(before.script === 'ascii') + Number(after.script === 'ascii')
  if (glyph.script === 'cjk') {
    // A pair of accents makes an unusual ideograph in the middle of a word, as in "gemäß" or "pitää".
    const intrusion = glyph.cost > COST.commonIdeograph && before.script !== 'cjk' && after.script !== 'cjk' ? 8 : 5
    return intrusion * asciiNeighbours - (before.script === 'cjk' ? 2 : 0)
  }
  if (glyph.script === 'alphabet') {
    return 6 * asciiNeighbours + costOfCase(glyph, before, after) - (before.script === 'alphabet' ? 3 : 0)
  }
  // Western text has its accents one or two at a time, among plain letters.
  const crowding = run > 2 ? 7 : run > 1 ? 3 : 0
  if (glyph.script === 'symbol') return crowding
  return crowding + costOfCase(glyph, before, after) + (asciiNeighbours === 0 ? 3 : 0)
}

function costOfCase(glyph: Glyph, before: Glyph, after: Glyph): number {
  if (!isCapital(glyph)) return 0
  if (before.text !== before.text.toUpperCase()) return 10
  return [before, after].some((other) => other.script === 'ascii' && isCapital(other)) ? 0 : 3
}

function isCapital({ text }: Glyph): boolean {
  return text !== text.toLowerCase()
}

function readGlyphs(bytes: Uint8Array, encoding: string): Glyph[] {
  const read = characterReader(encoding)
  const known = glyphsByEncoding.get(encoding) ?? new Map<Character, Glyph>()
  glyphsByEncoding.set(encoding, known)
  const glyphs: Glyph[] = []
  for (let at = 0; at < bytes.length; ) {
    const character = read(bytes, at)
    const glyph = known.get(character) ?? classify(character.text, bytes.subarray(at, at + character.size), encoding)
    known.set(character, glyph)
    glyphs.push(glyph)
    at += character.size
  }
  return glyphs
}

function classify(text: string, bytes: Uint8Array, encoding: string): Glyph {
  // GB18030's long form is easily made by chance from two accents and two digits.
  if (bytes.length === 4 && encoding !== 'utf-8') return { text, script: 'symbol', cost: 2 * COST.rare }
  if (KANA.test(text) && !JAPANESE.has(encoding)) return { text, script: 'cjk', cost: COST.commonIdeograph }
  const kind = kinds().find(([pattern]) => pattern.test(text))
  // A double-byte encoding has accents, other alphabets and the euro too, but is seldom used for them.
  const isBorrowed = encoding in DOUBLE_BYTE && (kind?.[1] === 'latin' || kind?.[1] === 'alphabet' || text === '€')
  if (kind) return { text, script: kind[1], cost: isBorrowed ? COST.rare : kind[2] }
  if (isIdeograph(text)) return { text, script: 'cjk', cost: costOfIdeograph(bytes, encoding) }
  return { text, script: 'symbol', cost: COST.rare }
}

function costOfIdeograph([lead = 0, trail = 0]: Uint8Array, encoding: string): number {
  const layout = DOUBLE_BYTE[encoding]
  if (!layout) return COST.commonIdeograph
  const code = lead * 256 + trail
  const isIn = ([first, last]: [number, number]) => trail >= layout.lowestTrail && code >= first && code <= last
  if (isIn(layout.common)) return COST.commonIdeograph
  return isIn(layout.lessCommon) ? COST.lessCommonIdeograph : COST.rareIdeograph
}
