import { decodeAs } from './characters.ts'
import { asBuffer, DOUBLE_BYTE, encodingNamed } from './encodings.ts'
import { implausibility } from './plausibility.ts'
import { countNonAscii, sampleOf } from './sample.ts'
import { rivalForFewWords } from './short-text.ts'
import { chardet } from './tables.cjs'

export interface Verdict {
  encoding: string
  /** Another encoding that the bytes may as well be in. */
  rival?: string
}

/** The encodings that are recognised with no config, each with the names that `chardet` gives it. */
const CANDIDATES: Record<string, string[]> = {
  gbk: ['GB18030'],
  big5: ['Big5'],
  shift_jis: ['Shift_JIS'],
  'euc-jp': ['EUC-JP'],
  'euc-kr': ['EUC-KR'],
  'windows-1251': ['windows-1251'],
  'koi8-r': ['KOI8-R'],
  'iso-8859-5': ['ISO-8859-5'],
  ibm866: [],
  'windows-1253': ['windows-1253', 'ISO-8859-7'],
  'windows-1255': ['windows-1255', 'ISO-8859-8'],
  'windows-1256': ['windows-1256'],
  'windows-874': ['windows-874'],
}
export const RECOGNISED_ENCODINGS: readonly string[] = Object.keys(CANDIDATES)

const WESTERN = new Set(['iso-8859-1', 'windows-1252'])
const OTHER_LATIN = new Set(['ISO-8859-2', 'windows-1250', 'ISO-8859-9', 'windows-1254'])

const SAMPLE_BYTES = 1024
/** With the byte before it, and the byte after it, which may be the second half of a character. */
const RUN = /[^\x80-\xff]?(?:[\x80-\xff][^\x80-\xff]?)+/g
/** Another alphabet shows in whole words, where accents come one or two at a time. */
const WORD = /[\x80-\xff]{3}/
/** Fewer bytes beyond ASCII than this fit almost any encoding. */
const ENOUGH_BYTES = 4
const ENOUGH_ACCENTS = 8
const ENOUGH_FOR_THAI = 48
const FEW_WORDS_BYTES = 48
/** The library has no opinion on ten characters or fewer, so it gets a phrase repeatedly. A mere word proves nothing. */
const PHRASE_BYTES = { least: 14, most: 21 }
const PHRASE_REPEATS = 6
/** In percent, for an encoding that the library cannot judge. */
const UNKNOWN_CONFIDENCE = 20
/** What full confidence of the library is worth for each byte beyond ASCII, in the units of `implausibility`. */
const CONFIDENCE_WEIGHT = 2.3
/** The lead that a reading needs over the next to be beyond doubt. */
const SURE_LEAD = 6
/** What the configured encodings start with, since they are the likelier ones. */
const HEAD_START = 11

/**
 * Checks our own choice among the configured encodings against the others. Plausibility alone cannot: Korean makes
 * as good a GBK text as Chinese does. `chardet` knows which characters are frequent in each language.
 */
export function secondOpinion(bytes: Uint8Array, own: string): Verdict {
  const sample = distinctRuns(bytes)
  const verdict = weigh(bytes, sample, own)
  const isSettled = verdict.rival || verdict.encoding !== own || WESTERN.has(own)
  if (isSettled || countNonAscii(sample) > FEW_WORDS_BYTES) return verdict
  // Nearly any Chinese word makes Thai letters.
  const candidates = RECOGNISED_ENCODINGS.filter((encoding) => encoding !== 'windows-874')
  const rival = rivalForFewWords(sample, own, candidates)
  return rival ? { encoding: own, rival } : verdict
}

function weigh(bytes: Uint8Array, sample: Buffer, own: string): Verdict {
  const size = countNonAscii(sample)
  if (size < ENOUGH_BYTES) return { encoding: own }

  const isPhrase = size >= PHRASE_BYTES.least && size <= PHRASE_BYTES.most
  const repeated = `${sample.toString('latin1')} `.repeat(isPhrase ? PHRASE_REPEATS : 1)
  const matches = chardet().analyse(Buffer.from(repeated, 'latin1'))
  const scoreOf = (encoding: string) => {
    const names = CANDIDATES[encoding === 'gb18030' ? 'gbk' : encoding]
    const confidence = matches.find(({ name }) => names?.includes(name))?.confidence ?? 0
    const evidence = (CONFIDENCE_WEIGHT * size * (names?.length ? confidence : UNKNOWN_CONFIDENCE)) / 100
    return implausibility(sample, encoding) - evidence - (encoding === own ? HEAD_START : 0)
  }
  const hasWord = WORD.test(sample.toString('latin1'))
  const isWeighed = (encoding: string) => {
    // Between GBK and Latin-1 our own choice stands.
    if (encoding === 'gbk') return own !== 'gb18030' && !WESTERN.has(own)
    // Thai uses the same bytes as common Chinese, and only a longer text tells them apart.
    if (encoding === 'windows-874' && own === 'gbk' && size < ENOUGH_FOR_THAI) return false
    return hasWord || encoding in DOUBLE_BYTE
  }
  const [best, ...others] = [...new Set([own, ...RECOGNISED_ENCODINGS.filter(isWeighed)])]
    .map((encoding) => ({ encoding, score: scoreOf(encoding) }))
    .sort((a, b) => a.score - b.score)
  if (!best) return { encoding: own }

  const { encoding } = best
  // These share GBK's layout, and one phrase is too little to take a file from it.
  if (isPhrase && own === 'gbk' && encoding.startsWith('euc-')) return { encoding: own, rival: encoding }
  const close = others.filter(({ score }) => score - best.score < SURE_LEAD)
  const rivals = [...close.map((other) => other.encoding), ...otherLatin(bytes, encoding)]
  const rival = rivals.find((other) => decodeAs(sample, other) !== decodeAs(sample, encoding))
  return rival ? { encoding, rival } : { encoding }
}

/** The runs of bytes beyond ASCII, each once: markup and code drown the signal, and a repeat is no more evidence. */
function distinctRuns(bytes: Uint8Array): Buffer {
  const runs = asBuffer(sampleOf(bytes, SAMPLE_BYTES, 1))
    .toString('latin1')
    .match(RUN)
  return Buffer.from([...new Set(runs)].join(''), 'latin1')
}

/** Polish or Turkish is plausible as Latin-1. Only the words around the accents tell, and not for sure. */
function otherLatin(bytes: Uint8Array, encoding: string): string[] {
  if (!WESTERN.has(encoding)) return []
  const words = sampleOf(bytes, 4 * SAMPLE_BYTES, 24)
  if (countNonAscii(words) < ENOUGH_ACCENTS) return []
  const [first] = chardet().analyse(words)
  return first && OTHER_LATIN.has(first.name) ? [encodingNamed(first.name)] : []
}
