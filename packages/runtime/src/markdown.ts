// CommonMark finds the ends of emphasis and of a bare address by the spaces round them, which Chinese lacks.

import { type MarkedExtension, Tokenizer } from 'marked'

const LETTER = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]`
const PUNCTUATION = '[\u3001-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65“”‘’…—]'
const DELIMITER = String.raw`(?:\*{1,3}|~~)`

const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, 'u')
const OPENS_ON_PUNCTUATION = new RegExp(`^${DELIMITER}${PUNCTUATION}`, 'u')
const PUNCTUATION_BEFORE_DELIMITER = new RegExp(
  String.raw`${PUNCTUATION}(?=${DELIMITER})|(?![*~])[!-/:-@[-\x60{-~℃°](?=${DELIMITER}${LETTER})`,
  'gu',
)
/** A path may be Chinese, as in /wiki/北京, but Chinese straight after a Latin letter is the sentence going on. */
const END_OF_ADDRESS = new RegExp(String.raw`\s|${PUNCTUATION}|(?<=[a-zA-Z\d])${LETTER}`, 'u')

/** Makes `marked` read `**CPU：**2 核`, `0.5~1.0` and an address before `，然后` as they were meant. */
export const chineseMarkdown: MarkedExtension = {
  hooks: {
    // The closing delimiter is looked for in this copy, where it follows a letter.
    emStrongMask: (source) => source.replace(PUNCTUATION_BEFORE_DELIMITER, 'a'),
  },
  tokenizer: {
    emStrong(source, masked, before = '') {
      if (!source.startsWith('*')) return false
      return Tokenizer.prototype.emStrong.call(this, source, masked, asBoundary(before, source))
    },
    del(source, masked, before = '') {
      // One tilde is a range, or "about".
      if (!source.startsWith('~~')) return undefined
      return Tokenizer.prototype.del.call(this, source, masked, asBoundary(before, source))
    },
    url(source) {
      if (!/^(https?:|ftp:|www\.)/i.test(source)) return false
      return Tokenizer.prototype.url.call(this, source.slice(0, END_OF_ADDRESS.exec(source)?.index))
    },
  },
}

/** The character before an opening delimiter, or a space where Chinese would have had none. */
function asBoundary(before: string, source: string): string {
  return ENDS_IN_LETTER.test(before) || OPENS_ON_PUNCTUATION.test(source) ? ' ' : before
}
