import { isAscii, isUtf8 } from 'node:buffer'
import { type Session, ToolError } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import {
  type DetectOptions,
  decode,
  detectEncoding,
  encodingNamed,
  encodingOfBom,
  isBinary,
  isUtf16,
  type LineEnd,
  RECOGNISED_ENCODINGS,
} from '@tackle/text'
import type { ResolvedPath } from './boundary.ts'
import type { Config } from './config.ts'
import { loadGlobs } from './globs.ts'
import { hashOf, lastSeen, type Sighting } from './seen.ts'

const BATCH_FILE = /\.(?:bat|cmd)$/i
const POWERSHELL_FILE = /\.ps[dm]?1$/i
const OFFICE_FILE = /\.(?:doc|xls|ppt)[xm]?$/i
const LINE_ENDS = { lf: '\n', crlf: '\r\n' } as const
/** How many three-byte UTF-8 characters a file in another encoding might hold by accident. */
const LONG_CHARACTERS_BY_CHANCE = 1

interface Identity extends Sighting {
  /** An override that the bytes contradict. It is fit to read with, but not to write with or to remember. */
  misfit?: string
}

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
  /** The caller is about to write, without having seen how the file reads in the given encoding. */
  isWrite?: boolean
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

  /** Every encoding that a file without a BOM may be taken for, beside UTF-8. */
  get legacy(): string[] {
    const configured = this.rules.flatMap(({ encoding }) => (encoding && !encoding.startsWith('utf-') ? encoding : []))
    return [...new Set([...this.fallbacks, ...configured, ...RECOGNISED_ENCODINGS])]
  }

  detect(real: string, bytes: Uint8Array, { preferred, partial }: Omit<DetectOptions, 'fallbacks'> = {}): string {
    const expected = preferred ?? this.configured(real).encoding
    return detectEncoding(bytes, { fallbacks: this.fallbacks, preferred: expected, partial }).encoding
  }

  /** The first fallback, if bytes that are valid UTF-8 read better in it and the config does not settle the matter. */
  rivalOf(real: string, bytes: Uint8Array): string | undefined {
    const encoding = this.detect(real, bytes, { preferred: this.configured(real).encoding ?? this.fallbacks[0] })
    return encoding === 'utf-8' || isAscii(bytes) ? undefined : encoding
  }

  /** What the config says of a file that does not show its own format. */
  configured(real: string): Format {
    const rules = this.rules.filter((rule) => rule.matches(real))
    return {
      encoding: rules.findLast((rule) => rule.encoding)?.encoding,
      lineEnd: rules.findLast((rule) => rule.lineEnd)?.lineEnd,
    }
  }

  /** The format of a new file: that of the config, else what Windows needs to run it. */
  forNew(real: string, content: string, given: string | undefined): { content: string; encoding: string } & Format {
    const configured = this.configured(real)
    const encoding = given ?? configured.encoding ?? 'utf-8'
    // cmd.exe loses its place among labels in a file with LF.
    const lineEnd = configured.lineEnd ?? (BATCH_FILE.test(real) ? '\r\n' : undefined)
    // Without a BOM, PowerShell 5.1 reads a script in the system's code page. A "#!" must stay first.
    const needsBom = POWERSHELL_FILE.test(real) && encoding === 'utf-8' && !/^(?:\ufeff|#!)/.test(content)
    return { content: needsBom && !isAscii(Buffer.from(content)) ? `\ufeff${content}` : content, encoding, lineEnd }
  }

  /** Throws for a binary file. */
  identify(bytes: Buffer, { path, session, encoding: label, partial, isWrite }: Question): Identity {
    const hash = hashOf(bytes)
    const given = overrideNamed(label)
    const last = lastSeen(session, path.real)
    // Plain UTF-8 is what any ASCII file is taken for, so having seen that says nothing.
    const known = last?.isOverride || last?.encoding !== 'utf-8' ? last : undefined
    const stillHolds = known?.hash === hash || (known?.isOverride && !looksConverted(bytes, known.encoding))
    const kept = stillHolds ? known?.encoding : undefined
    requireText(bytes, path.shown, isUtf16(given ?? kept ?? ''))
    // A doubtful guess is no reason to expect the same again.
    const preferred = (known?.rival ? undefined : known?.encoding) ?? this.configured(path.real).encoding
    const { encoding, rival } = kept
      ? { encoding: kept, rival: known?.rival }
      : detectEncoding(bytes, { fallbacks: this.fallbacks, preferred, partial })
    const found = { hash, encoding, rival, isOverride: known?.isOverride === true && encoding === known.encoding }
    if (!given) return found
    // Models fill in UTF-8 from habit, so it counts only where it has changed what they were shown.
    const isHabit = given === 'utf-8' && (isWrite || isAscii(bytes))
    // Only strong evidence makes detection leave the configured encodings.
    const isPlain = isWrite && !rival && !found.isOverride && this.isUnexpected(encoding)
    if (given !== encoding && (isHabit || isPlain || contradicts(bytes, given, encoding)))
      return { ...found, misfit: given }
    return { hash, encoding: given, isOverride: true }
  }

  private isUnexpected(encoding: string): boolean {
    return RECOGNISED_ENCODINGS.includes(encoding) && !this.fallbacks.includes(encoding)
  }
}

/** A PDF may be all ASCII, but it lists the offsets of its parts, so any edit breaks it. */
function requireText(bytes: Buffer, shown: string, mayHoldNuls: boolean): void {
  if (bytes.toString('latin1', 0, 5) === '%PDF-') {
    throw new Error(`${shown} is a PDF, a binary format that cannot be edited as text. Use a program made for it.`)
  }
  if (mayHoldNuls || !isBinary(bytes)) return
  const advice = OFFICE_FILE.test(shown)
    ? 'An Office file cannot be edited as text. Use a program made for it.'
    : '(If it is UTF-16 without a BOM, give its encoding.)'
  throw new Error(`${shown} is a binary file, not text. ${advice}`)
}

export function overrideNamed(label: string | undefined): string | undefined {
  try {
    return label ? encodingNamed(label) : undefined
  } catch (error) {
    throw new ToolError('invalid_arguments', messageOf(error))
  }
}

/** Whether a file that has changed may have left the encoding that was given for it, and is to be judged afresh. */
function looksConverted(bytes: Buffer, given: string): boolean {
  if (given === 'utf-8' || encodingOfBom(bytes)) return true
  return isUtf16(given) ? !bytes.includes(0) : isUtf8(bytes)
}

/** Whether the bytes are plainly not in the given encoding, so that to write in it would garble the file. */
function contradicts(bytes: Buffer, given: string, detected: string): boolean {
  if (encodingOfBom(bytes)) return true
  // In UTF-16 each line end and each ASCII letter has a NUL.
  if (isUtf16(given)) return bytes.length > 0 && !bytes.includes(0)
  const count = (pattern: RegExp, encoding: string) => decode(bytes, { encoding }).text.match(pattern)?.length ?? 0
  if (detected === 'utf-8') return count(/[\u0800-\ufffc]/g, detected) > LONG_CHARACTERS_BY_CHANCE
  // One bad byte among ASCII is as likely a stray as a Latin-1 letter.
  return given === 'utf-8' && count(/\ufffd/g, given) > count(/\ufffd/g, detected) + 1
}
