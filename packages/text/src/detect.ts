import { isAscii, isUtf8 } from 'node:buffer'
import { characterReader } from './characters.ts'
import { bomLengthOf, encodingNamed, encodingOfBom, isUtf16 } from './encodings.ts'
import { implausibility } from './plausibility.ts'
import { sampleOf } from './sample.ts'
import { secondOpinion, type Verdict } from './second-opinion.ts'

/** What is tried when bytes have no BOM and are not valid UTF-8. */
export const DEFAULT_FALLBACKS: readonly string[] = ['gbk', 'iso-8859-1']

export interface DetectOptions {
  fallbacks?: readonly string[] | undefined
  /** What the bytes are expected to be. It is the answer for plain ASCII, and can beat valid but unlikely UTF-8. */
  preferred?: string | undefined
  /** The bytes are only the start of something, so their last character may be cut short. */
  partial?: boolean | undefined
}

interface Detected extends Verdict {
  bomLength: number
}

const SAMPLE_BYTES = 8192
const CONTEXT_BYTES = 4
const SNIFF_BYTES = 8192
const MAX_SHARE_OF_CONTROLS = 0.05
/** Bell to carriage return, and escape, which logs are full of. */
const TEXT_CONTROLS = new Set([7, 8, 9, 10, 11, 12, 13, 27])

/** A BOM, else valid UTF-8, else the encoding that gives the most plausible text. */
export function detectEncoding(bytes: Uint8Array, options: DetectOptions = {}): Detected {
  const marked = encodingOfBom(bytes)
  if (marked) return { encoding: marked, bomLength: bomLengthOf(bytes, marked) }
  const own = guess(bytes, options)
  const isSettled = own === 'utf-8' || isUtf8(options.partial ? withoutCutCharacter(bytes) : bytes)
  if (isSettled) return { encoding: own, bomLength: 0 }
  const verdict = secondOpinion(bytes, own)
  // What is expected settles a doubt.
  const expected = [verdict.encoding, verdict.rival].find((name) => name && name === options.preferred)
  return { ...(expected ? { encoding: expected } : verdict), bomLength: 0 }
}

/** Whether the bytes, or the first few kilobytes of them, are something other than text. */
export function isBinary(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, SNIFF_BYTES)
  if (isUtf16(encodingOfBom(head) ?? '')) return head.some((byte, i) => i % 2 === 0 && byte === 0 && head[i + 1] === 0)
  if (head.includes(0)) return true
  // Separators such as \x01 are common in exported data, which is valid UTF-8 as other binaries are not.
  if (isUtf8(withoutCutCharacter(head))) return false
  let controls = 0
  for (let i = 0; i < head.length; i++) {
    const byte = head[i] ?? 0
    if (byte < 0x20 && !TEXT_CONTROLS.has(byte)) controls++
  }
  return controls > 2 + head.length * MAX_SHARE_OF_CONTROLS
}

/** The likeliest of UTF-8 and the encodings that are expected or configured. */
function guess(all: Uint8Array, { fallbacks = DEFAULT_FALLBACKS, preferred, partial }: DetectOptions): string {
  const expected = preferred === undefined || isUtf16(preferred) ? [] : [preferred]
  if (isAscii(all)) return expected[0] ?? 'utf-8'
  const bytes = partial ? withoutCutCharacter(all) : all
  const isValid = isUtf8(bytes)
  if (isValid && (expected[0] ?? 'utf-8') === 'utf-8') return 'utf-8'
  const sample = sampleOf(bytes, SAMPLE_BYTES, CONTEXT_BYTES)
  // Other encodings make valid two-byte UTF-8 by chance, but hardly ever longer sequences.
  if (isValid && sample.some((byte) => byte >= 0xe0)) return 'utf-8'

  let best = { encoding: 'utf-8', cost: Infinity }
  for (const name of new Set([...expected, 'utf-8', ...(isValid ? [] : fallbacks)])) {
    const encoding = variantFor(sample, encodingNamed(name))
    const cost = isUtf16(encoding) ? Infinity : implausibility(sample, encoding)
    if (cost < best.cost) best = { encoding, cost }
  }
  return best.encoding
}

/** The wider form of an encoding, only where the bytes use it: other programs may not read what it adds. */
function variantFor(sample: Uint8Array, encoding: string): string {
  if (encoding === 'iso-8859-1') return sample.some((byte) => byte >= 0x80 && byte < 0xa0) ? 'windows-1252' : encoding
  if (encoding !== 'gbk') return encoding
  const read = characterReader(encoding)
  for (let at = 0; at < sample.length; ) {
    const { size } = read(sample, at)
    if (size === 4) return 'gb18030'
    at += size
  }
  return encoding
}

/** Drops the last few bytes if they are not ASCII, back to where a UTF-8 character would start. */
function withoutCutCharacter(bytes: Uint8Array): Uint8Array {
  if (isUtf8(bytes.subarray(-1))) return bytes
  const start = bytes.subarray(-4).findLastIndex((byte) => byte >= 0xc0)
  return start < 0 ? bytes : bytes.subarray(0, Math.max(0, bytes.length - 4) + start)
}
