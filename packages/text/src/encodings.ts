/** Where the standard of a legacy double-byte encoding puts its everyday ideographs. */
interface DoubleByte {
  /** Ranges of two-byte codes. */
  common: [number, number]
  lessCommon: [number, number]
  /** The older standard that defines those ranges has no trail byte below this. */
  lowestTrail: number
}

const GB: DoubleByte = { common: [0xb0a1, 0xd7f9], lessCommon: [0xd8a1, 0xf7fe], lowestTrail: 0xa1 }

export const DOUBLE_BYTE: Readonly<Record<string, DoubleByte>> = {
  gbk: GB,
  gb18030: GB,
  big5: { common: [0xa440, 0xc67e], lessCommon: [0xc940, 0xf9d5], lowestTrail: 0x40 },
  shift_jis: { common: [0x889f, 0x9872], lessCommon: [0x989f, 0xeaa4], lowestTrail: 0x40 },
  'euc-jp': { common: [0xb0a1, 0xcfd3], lessCommon: [0xd0a1, 0xf4a6], lowestTrail: 0xa1 },
  'euc-kr': { common: [0xb0a1, 0xc8fe], lessCommon: [0xcaa1, 0xfdfe], lowestTrail: 0xa1 },
}

export const BOMS: ReadonlyMap<string, Buffer> = new Map([
  ['utf-8', Buffer.of(0xef, 0xbb, 0xbf)],
  ['utf-16le', Buffer.of(0xff, 0xfe)],
  ['utf-16be', Buffer.of(0xfe, 0xff)],
])

/** Names that the Encoding Standard lacks, or that it takes to mean Windows-1252. Keys have no punctuation. */
const ALIASES = new Map([
  ['utf8', 'utf-8'],
  ['utf16', 'utf-16le'],
  ['utf16le', 'utf-16le'],
  ['utf16be', 'utf-16be'],
  ['iso88591', 'iso-8859-1'],
  ['latin1', 'iso-8859-1'],
  ['cp936', 'gbk'],
  ['cp950', 'big5'],
  ['cp949', 'euc-kr'],
  ['ms949', 'euc-kr'],
  ['uhc', 'euc-kr'],
  ['cp874', 'windows-874'],
  ['cp932', 'shift_jis'],
  ['shiftjis', 'shift_jis'],
  ['ascii', 'utf-8'],
  ['usascii', 'utf-8'],
])

/** The one name of an encoding, such as `gbk` for `GB2312`. Throws if it is not supported. */
export function encodingNamed(label: string): string {
  const name = ALIASES.get(label.toLowerCase().replace(/[-_ ]/g, '')) ?? standardName(label)
  // In a stateful encoding a byte's meaning depends on all before it, so an edit could not be spliced in.
  if (name !== undefined && name !== 'iso-2022-jp') return name
  const examples = 'utf-8, utf-16le, utf-16be, gbk, gb18030, big5, shift_jis, euc-kr, iso-8859-1 or windows-1252'
  throw new Error(`The encoding "${label}" is not supported. Use one such as ${examples}.`)
}

function standardName(label: string): string | undefined {
  try {
    return new TextDecoder(label).encoding
  } catch {
    return undefined
  }
}

export function isUtf16(encoding: string): boolean {
  return encoding === 'utf-16le' || encoding === 'utf-16be'
}

/** The encoding that a byte order mark at the start of the bytes names. */
export function encodingOfBom(bytes: Uint8Array): string | undefined {
  for (const [encoding, bom] of BOMS) if (bom.every((byte, i) => bytes[i] === byte)) return encoding
  return undefined
}

/** The length of the byte order mark, if the bytes start with that of this encoding. */
export function bomLengthOf(bytes: Uint8Array, encoding: string): number {
  return encodingOfBom(bytes) === encoding ? (BOMS.get(encoding)?.length ?? 0) : 0
}

/** The same memory, as a Buffer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
}
