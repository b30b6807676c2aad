import { isUtf8 } from 'node:buffer'
import { decode, detectEncoding } from '@tackle/text'

/** What a byte that is part of no character decodes to. */
const STRAY = '\ufffd'
const NOT_ASCII = /[^\p{ASCII}]/u
const MAX_CHARACTER_BYTES = 4
/** How many bytes decide the encoding of some lines, and how many of them lie before the first that is not ASCII. */
const SAMPLE = { length: 1024, lead: 16 }

/** Decodes each line as UTF-8, else in the likeliest of the fallbacks. */
export function decodeByLine(bytes: Buffer, fallbacks: readonly string[]): string {
  if (isUtf8(bytes)) return bytes.toString()
  const lines = bytes.toString().split('\n')
  // Latin-1 keeps the bytes.
  const raw = bytes.toString('latin1').split('\n')
  const isLegacy = (line: string, index: number) =>
    lines[index]?.includes(STRAY) && !(line.includes('\xef\xbf\xbd') && isUtf8(Buffer.from(line, 'latin1')))
  const kinds = raw.map(isLegacy)
  const legacy = decodeLegacy(
    raw.filter((_, index) => kinds[index]),
    fallbacks,
  ).values()
  return lines.map((line, index) => (kinds[index] ? legacy.next().value : line)).join('\n')
}

/** The length of the bytes without a character that has only partly arrived. */
export function wholeLength(bytes: Buffer, fallbacks: readonly string[]): number {
  const cuts = Array.from({ length: Math.min(MAX_CHARACTER_BYTES, bytes.length + 1) }, (_, cut) => cut)
  const utf8Cut = cuts.find((cut) => isUtf8(bytes.subarray(0, bytes.length - cut)))
  if (utf8Cut !== undefined) return bytes.length - utf8Cut
  const { text } = decode(bytes, { encoding: fallbacks[0] ?? 'utf-8' })
  return bytes.length - (cuts.find((cut) => text.at(-1 - cut) !== STRAY) ?? 0)
}

/** Judges the lines that the first fallback can read as one group, and the rest as another. One by one is far too slow. */
function decodeLegacy(raw: string[], fallbacks: readonly string[]): string[] {
  const [first = 'utf-8'] = fallbacks
  // Binary data has no encoding, and the search for one is slow. Names that end in NUL still have one.
  const [beforeNul = '', afterNul] = raw.join('\n').split('\0', 2)
  if (afterNul !== undefined && decodeAll([beforeNul], first).join().includes(STRAY)) return raw

  const isReadable = decodeAll(raw, first).map((line) => !line.includes(STRAY))
  const decodeGroup = (wanted: boolean) => {
    const group = raw.filter((_, index) => isReadable[index] === wanted)
    return decodeAll(group, likeliest(group.join('\n'), fallbacks)).values()
  }
  const [readable, others] = [decodeGroup(true), decodeGroup(false)]
  return isReadable.map((is) => (is ? readable : others).next().value ?? '')
}

function decodeAll(raw: string[], encoding: string): string[] {
  return decode(Buffer.from(raw.join('\n'), 'latin1'), { encoding }).text.split('\n')
}

function likeliest(raw: string, fallbacks: readonly string[]): string {
  const start = Math.max(0, raw.search(NOT_ASCII) - SAMPLE.lead)
  // The line end keeps a BOM from speaking for the whole group.
  const sample = Buffer.from(`\n${raw.slice(start, start + SAMPLE.length)}`, 'latin1')
  return detectEncoding(sample, { fallbacks }).encoding
}
