import { isAscii, isUtf8 } from 'node:buffer'
import { TextDecoder } from 'node:util'
import { asBuffer, DOUBLE_BYTE, isUtf16 } from './encodings.ts'
import { iconv } from './tables.cjs'

/** Stands for one byte that is no part of any character. */
export const STRAY = '\ufffd'

/** A character, and the number of bytes that it takes. */
export interface Character {
  text: string
  size: number
}

type Reader = (bytes: Uint8Array, at: number) => Character

/** In every encoding here but UTF-16, a byte below this is a character of its own. */
const LOWEST_TRAIL = 0x30
const IBM_CONTROLS = '\x1a\x1c\x7f'
const LONGEST_CHARACTER = 4
const STRAY_BYTE: Character = { text: STRAY, size: 1 }
const ASCII = Array.from({ length: 0x80 }, (_, code): Character => ({ text: String.fromCharCode(code), size: 1 }))
const readers = new Map<string, Reader>()
const decoders = new Map<string, TextDecoder>()

/**
 * Reads the character at a byte offset, in any encoding but UTF-16. Decoders differ in how many bytes they give up on
 * after a bad one; here it is always one, so that text offsets and byte offsets can be matched exactly.
 */
export function characterReader(encoding: string): Reader {
  const reader = readers.get(encoding) ?? newReader(encoding)
  readers.set(encoding, reader)
  return reader
}

function newReader(encoding: string): Reader {
  const known = new Map<number, Character>()
  const lookUp = (bytes: Uint8Array, at: number, size: number): Character => {
    let code = bytes[at] ?? 0
    for (let i = 1; i < size; i++) {
      const byte = bytes[at + i] ?? 0
      if (encoding === 'utf-8' ? byte >> 6 !== 2 : byte < LOWEST_TRAIL) return STRAY_BYTE
      code = code * 256 + byte
    }
    let character = known.get(code)
    if (!character) {
      const text = decodeStrictly(bytes.subarray(at, at + size), encoding)
      character = text === undefined ? STRAY_BYTE : { text, size }
      known.set(code, character)
    }
    return character
  }
  return (bytes, at) => {
    const first = bytes[at] ?? 0
    const single = ASCII[first] ?? lookUp(bytes, at, 1)
    return single === STRAY_BYTE ? lookUp(bytes, at, sequenceSize(encoding, first, bytes[at + 1] ?? 0)) : single
  }
}

/** For a first byte that is no character alone. */
function sequenceSize(encoding: string, first: number, second: number): number {
  if (encoding === 'utf-8') return first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2
  if (!DOUBLE_BYTE[encoding]) return 1
  if (encoding.startsWith('gb') && second >= 0x30 && second <= 0x39) return 4
  return encoding === 'euc-jp' && first === 0x8f ? 3 : 2
}

/** Undefined if any byte is stray. */
export function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  if (isUtf16(encoding)) return bytes.length % 2 === 0 ? decodeUtf16(bytes, encoding) : undefined
  if (encoding === 'utf-8') return isUtf8(bytes) ? asBuffer(bytes).toString() : undefined
  if (encoding === 'iso-8859-1' || isAscii(bytes)) return asBuffer(bytes).toString('latin1')
  if (encoding === 'euc-kr') return decodeKorean(bytes)
  try {
    const decoder =
      decoders.get(encoding) ?? new TextDecoder(encoding === 'gbk' ? 'gb18030' : encoding, { fatal: true })
    decoders.set(encoding, decoder)
    // Without `stream`, some versions of Node read Windows-1252 as ISO-8859-1.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode()
    if (encoding !== 'shift_jis') return text
    // Node follows IBM's table, which shuffles three control codes.
    const shuffled = decoder.decode(Buffer.from(IBM_CONTROLS))
    return text.replace(/[^\P{Cc}\r\n\t]/gu, (control) => IBM_CONTROLS[shuffled.indexOf(control)] ?? control)
  } catch {
    // It may still hold part of a character.
    decoders.delete(encoding)
    return undefined
  }
}

/** Node's decoder lacks the syllables that Windows' code page 949 adds. */
function decodeKorean(bytes: Uint8Array): string | undefined {
  const text = iconv().decode(asBuffer(bytes), 'cp949')
  return text.includes(STRAY) ? undefined : text
}

/** Decodes bytes that have no BOM, with U+FFFD for each stray byte. */
export function decodeAs(bytes: Uint8Array, encoding: string): string {
  const whole = decodeStrictly(bytes, encoding)
  if (whole !== undefined) return whole
  if (isUtf16(encoding)) return decodeUtf16(bytes.subarray(0, -1), encoding) + STRAY
  const read = characterReader(encoding)
  // No character has more UTF-16 units than bytes.
  const units = Buffer.allocUnsafe(bytes.length * 2)
  let length = 0
  for (let at = 0; at < bytes.length; ) {
    const { text, size } = read(bytes, at)
    for (let i = 0; i < text.length; i++) length = units.writeUInt16LE(text.charCodeAt(i), length)
    at += size
  }
  return units.toString('utf16le', 0, length)
}

function decodeUtf16(bytes: Uint8Array, encoding: string): string {
  return (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : asBuffer(bytes)).toString('utf16le').toWellFormed()
}

/** Gives a function from offsets in `decodeAs(bytes)`, asked for in rising order, to offsets in the bytes. */
export function byteLocator(bytes: Uint8Array, encoding: string): (offset: number) => number {
  if (isUtf16(encoding)) return (offset) => Math.min(offset * 2, bytes.length)
  if (isAscii(bytes)) return (offset) => offset
  const read = characterReader(encoding)
  let at = 0
  let units = 0
  return (offset) => {
    while (units < offset) {
      const character = (bytes[at] ?? 0) < 0x80 ? undefined : read(bytes, at)
      units += character?.text.length ?? 1
      at += character?.size ?? 1
    }
    return at
  }
}

/** Decodes consecutive pieces of bytes, holding back a character that one piece cuts until the next completes it. */
export function* decodePieces(pieces: Iterable<Uint8Array>, encoding: string): Generator<string> {
  let held: Uint8Array = new Uint8Array()
  for (const piece of pieces) {
    const bytes = held.length > 0 ? Buffer.concat([held, piece]) : piece
    const end = lastBoundary(bytes, encoding)
    held = Uint8Array.from(bytes.subarray(end))
    yield decodeAs(bytes.subarray(0, end), encoding)
  }
  if (held.length > 0) yield decodeAs(held, encoding)
}

/** An offset at or near the end that no character straddles, whatever follows. */
function lastBoundary(bytes: Uint8Array, encoding: string): number {
  if (isUtf16(encoding)) {
    const end = bytes.length - (bytes.length % 2)
    const highByte = bytes[encoding === 'utf-16le' ? end - 1 : end - 2] ?? 0
    const isHighSurrogate = highByte >= 0xd8 && highByte <= 0xdb
    return isHighSurrogate ? end - 2 : end
  }
  if (isAscii(bytes)) return bytes.length
  const read = characterReader(encoding)
  let at = bytes.findLastIndex((byte) => byte < LOWEST_TRAIL) + 1
  while (at + LONGEST_CHARACTER <= bytes.length) at += read(bytes, at).size
  return at
}
