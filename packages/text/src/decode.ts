import { decodeAs } from './characters.ts'
import { type DetectOptions, detectEncoding } from './detect.ts'
import { bomLengthOf, encodingNamed } from './encodings.ts'

export interface Decoded {
  /** Without the BOM, and with U+FFFD for each stray byte. */
  text: string
  encoding: string
}

/** Decodes bytes in the given encoding, or else in the one that is detected. */
export function decode(bytes: Uint8Array, options: DetectOptions & { encoding?: string | undefined } = {}): Decoded {
  const encoding = options.encoding ? encodingNamed(options.encoding) : detectEncoding(bytes, options).encoding
  return { text: decodeAs(bytes.subarray(bomLengthOf(bytes, encoding)), encoding), encoding }
}
