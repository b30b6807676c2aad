import { decodeStrictly } from './characters.ts'
import { encodingNamed } from './encodings.ts'

/** Encodes text without a BOM. Throws, naming the character, if one does not fit. */
export type Encoder = (text: string) => Buffer

const BUILT_IN: Record<string, Encoder> = {
  'utf-8': (text) => Buffer.from(text),
  'utf-16le': (text) => Buffer.from(text, 'utf16le'),
  'utf-16be': (text) => Buffer.from(text, 'utf16le').swap16(),
  'iso-8859-1': (text) => Buffer.from(text, 'latin1'),
}

/** Asynchronous, because the tables of the legacy encodings are loaded only when one is needed. */
export async function loadEncoder(label: string): Promise<Encoder> {
  const encoding = encodingNamed(label)
  const encode = BUILT_IN[encoding] ?? (await loadTable(encoding))
  // Encoders put "?" or a lookalike in place of what they lack, so only the way back proves that nothing was lost.
  const isExact = (text: string, bytes: Buffer) => decodeStrictly(bytes, encoding) === text
  return (text) => {
    const bytes = encode(text)
    if (isExact(text, bytes)) return bytes
    const misfit = [...new Set(text)].find((character) => !isExact(character, encode(character))) ?? text
    const code = (misfit.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
    throw new Error(
      `${encoding} cannot hold "${misfit.toWellFormed()}" (U+${code}). Use another character, or an escape for it`,
    )
  }
}

async function loadTable(encoding: string): Promise<Encoder> {
  const { default: iconv } = await import('iconv-lite')
  return (text) => iconv.encode(text, encoding)
}
