import { isUtf8 } from 'node:buffer'
import { type Session, ToolError } from '@tackle/host'
import { messageOf } from '@tackle/host/internal'
import { decode, detectEncoding, encodingNamed, encodingOfBom, isBinary, isUtf16, type LineEnd } from '@tackle/text'
import type { ResolvedPath } from './boundary.ts'
import type { Config } from './config.ts'
import { loadGlobs } from './globs.ts'
import { hashOf, lastSeen, type Sighting } from './seen.ts'

const LINE_ENDS = { lf: '\n', crlf: '\r\n' } as const

interface Format {
  encoding?: string | undefined
  lineEnd?: LineEnd | undefined
}

interface Rule extends Format {
  matches(real: string): boolean
}

interface Question {
  path: ResolvedPath
  session: Session
  /** The override given in this call. */
  encoding?: string | undefined
  /** The bytes are only a part of the file. */
  partial?: boolean
}

/** Decides each file's encoding, from its bytes, the call, what the session remembers, and the config. */
export class Formats {
  readonly fallbacks: readonly string[]
  private readonly rules: Rule[]

  private constructor(fallbacks: string[], rules: Rule[]) {
    this.fallbacks = fallbacks
    this.rules = rules
  }

  static async load({ fallbackEncodings, files }: Config, root: string): Promise<Formats> {
    const rules = files.map(async ({ glob, encoding, lineEnd }) => ({
      matches: await loadGlobs([glob], root),
      encoding: encoding && encodingNamed(encoding),
      lineEnd: lineEnd && LINE_ENDS[lineEnd],
    }))
    return new Formats(fallbackEncodings.map(encodingNamed), await Promise.all(rules))
  }

  /** What the config says of a file that does not show its own format. */
  configured(real: string): Format {
    const rules = this.rules.filter((rule) => rule.matches(real))
    return {
      encoding: rules.findLast((rule) => rule.encoding)?.encoding,
      lineEnd: rules.findLast((rule) => rule.lineEnd)?.lineEnd,
    }
  }

  /** Throws for a binary file, and for an override that the bytes contradict. */
  identify(bytes: Buffer, { path, session, encoding: label, partial }: Question): Sighting {
    const hash = hashOf(bytes)
    const given = overrideNamed(label)
    const last = lastSeen(session, path.real)
    if (last?.hash === hash && (given ?? last.encoding) === last.encoding) {
      return { hash, encoding: last.encoding, isOverride: last.isOverride || given !== undefined }
    }
    // A file that has gained a BOM or become valid UTF-8 may have been converted, so it is judged afresh.
    const remembered = last?.isOverride && !encodingOfBom(bytes) && !isUtf8(bytes) ? last.encoding : undefined
    const override = given ?? remembered
    if (!isUtf16(override ?? '') && isBinary(bytes)) {
      throw new Error(`${path.shown} is a binary file, not text. (If it is UTF-16 without a BOM, give its encoding.)`)
    }
    if (override && !given) return { hash, encoding: override, isOverride: true }

    const before = last && (last.isOverride || last.encoding !== 'utf-8') ? last.encoding : undefined
    const preferred = before ?? this.configured(path.real).encoding
    const { encoding } = detectEncoding(bytes, { fallbacks: this.fallbacks, preferred, partial })
    if (given && given !== encoding && contradicts(bytes, given, encoding)) {
      const advice = 'Leave the encoding out: it is only for a file that reads wrongly.'
      throw new ToolError('invalid_arguments', `${path.shown} is ${encoding}, not ${given}. ${advice}`)
    }
    return {
      hash,
      encoding: given ?? encoding,
      isOverride: given !== undefined || (!!last?.isOverride && encoding === before),
    }
  }
}

export function overrideNamed(label: string | undefined): string | undefined {
  try {
    return label ? encodingNamed(label) : undefined
  } catch (error) {
    throw new ToolError('invalid_arguments', messageOf(error))
  }
}

/** Models fill in `utf-8` from habit. Taking their word would splice UTF-8 into a GBK file. */
function contradicts(bytes: Buffer, given: string, detected: string): boolean {
  if (encodingOfBom(bytes)) return true
  if (given !== 'utf-8') return false
  const strays = (encoding: string) => decode(bytes, { encoding }).text.split('\ufffd').length - 1
  // One bad byte among ASCII is as likely a stray as a Latin-1 letter.
  return strays(given) > strays(detected) + 1
}
