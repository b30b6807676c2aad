import { decodeAs, STRAY } from './characters.ts'
import { implausibility, shareOfOddities } from './plausibility.ts'

/** The commonest syllables in Debian's Korean message catalogues. */
const FREQUENT_HANGUL = [
  '가각간값같개거건검것게격결경계고공과관구권규그근글기길꾸끝나내너널는능니닙다단당',
  '대더데덱도동되된됨두드든들디딩따때또라래랜램러런럼레렉려력렬령로록롤료룹류르른를',
  '름리릴림링마만맞매메면명모목못무문미밋바반받발방배백버번범법베변별병보복본볼부분',
  '브블비사삭산상새색생서석선설성세션소속수순숫스습시식신실십쓰쓸아안않알압았야약어',
  '업없었에여역연열영예오올옵와외요용우운원위유으은을음의이인일읽임입있자작잘장재잭',
  '저적전절접정제젝젯져조종주준줄중증지진집째쪽참창찾처청체초최추축출치카칼커코크클',
  '키타태택터턴테텍템통트티파패퍼페포표프플필하한할함합항해했행향허헤현형호화확환활',
].join('')
const LETTER_BEYOND_ASCII = /[^\p{ASCII}\P{L}]/gu
const HANGUL = /[가-힣]/
/** Small letters in KOI8-R make common Chinese characters too, but Chinese seldom has so many of those in a row. */
const RUSSIAN_WORD = /(?<![^\p{ASCII}])[А-Я]?[а-я]{7,}(?![^\p{ASCII}])/u
/** GBK has the kana where EUC-JP does. Of them, Chinese borrows only の. */
const JAPANESE_KANA = /(?!の)[ぁ-ヺ]/
const MIN_SYLLABLES = 2
const MIN_SHARE_OF_FREQUENT = 0.7
const MIN_SHARE_OF_ODDITIES = 0.3

/**
 * Another encoding that a few words may be in. They are too little to take a file from the configured encodings, but
 * can be enough for a doubt: when they spell everyday Korean or Russian, have kana, or read as nonsense here and
 * better in another.
 */
export function rivalForFewWords(
  sample: Uint8Array,
  chosen: string,
  candidates: readonly string[],
): string | undefined {
  if (chosen === 'gbk' && isEverydayKorean(sample)) return 'euc-kr'
  if (chosen === 'gbk' && RUSSIAN_WORD.test(decodeAs(sample, 'koi8-r'))) return 'koi8-r'
  if (chosen === 'gbk' && hasJapaneseKana(sample)) return 'euc-jp'
  if (shareOfOddities(sample, chosen) < MIN_SHARE_OF_ODDITIES) return undefined
  const text = decodeAs(sample, chosen)
  const [best] = candidates
    .filter((encoding) => {
      const other = decodeAs(sample, encoding)
      return other !== text && !other.includes(STRAY)
    })
    .map((encoding) => ({ encoding, cost: implausibility(sample, encoding) }))
    .sort((a, b) => a.cost - b.cost)
  return best && best.cost < implausibility(sample, chosen) ? best.encoding : undefined
}

/** Kana alone read the same in both, and leave nothing to doubt. */
function hasJapaneseKana(sample: Uint8Array): boolean {
  const text = decodeAs(sample, 'euc-jp')
  return JAPANESE_KANA.test(text) && !text.includes(STRAY) && text !== decodeAs(sample, 'gbk')
}

/** Any Korean is also common Chinese characters, but Chinese seldom falls on the frequent syllables. */
function isEverydayKorean(sample: Uint8Array): boolean {
  const text = decodeAs(sample, 'euc-kr')
  const letters = text.match(LETTER_BEYOND_ASCII) ?? []
  if (text.includes(STRAY) || letters.length < MIN_SYLLABLES) return false
  const frequent = letters.filter((letter) => FREQUENT_HANGUL.includes(letter))
  return letters.every((letter) => HANGUL.test(letter)) && frequent.length >= letters.length * MIN_SHARE_OF_FREQUENT
}
