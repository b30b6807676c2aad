import { loadEncoder } from '@tackle/text'
import type { Pattern, Token } from './parse.ts'
import { textOf, toRipgrep } from './translate.ts'

/** Any character beyond ASCII, in any encoding that extends ASCII, and any stray byte. */
const FOREIGN = String.raw`(?-u:[\x80-\xff][^\n]{0,3})`
/** Detection moves on to these when a file uses what they add. */
const WIDER: Record<string, string> = { gbk: 'gb18030', 'iso-8859-1': 'windows-1252' }
/** A line may end with CRLF, or with a CR alone. */
const LINE_ANCHORS: Record<string, string> = { '^': '(?:^|\\r)', $: '(?:\\r|$)' }
/** Of a set's source: a negation, a named class, or a character beyond ASCII. */
const MAY_BE_FOREIGN = /\^|\\[wdsp]|\\u\{(?![0-7]?[\da-f]\})|[^ -~]/i

/**
 * A pattern for ripgrep to run over raw bytes. It matches every file that `pattern` matches once decoded from UTF-8 or
 * one of `encodings`, and few others: those are weeded out when the decoded text is searched.
 */
export async function toPrefilter(pattern: Pattern, encodings: readonly string[]): Promise<string> {
  const spellings = new Map<string, string[]>()
  for (const token of pattern.tokens) {
    if (token.kind !== 'char' || token.char < '\x80' || spellings.has(token.char)) continue
    spellings.set(token.char, await spellingsOf(token.char, encodings, pattern.ignoreCase))
  }
  const { multiline } = pattern
  return toRipgrep(pattern, (token: Token) => {
    switch (token.kind) {
      case 'structure':
        return token.source
      case 'anchor':
        // A word boundary cannot be told from bytes, and a line end that is taken here would be missed by the next token.
        return (!multiline && LINE_ANCHORS[token.source]) || '(?:)'
      case 'set': {
        const own = multiline ? [`\\r?${token.source}`, '\\r'] : [token.source]
        return `(?:${[...own, ...(MAY_BE_FOREIGN.test(token.source) ? [FOREIGN] : [])].join('|')})`
      }
      case 'char':
        return token.char === '\n' ? '(?:\\r?\\n|\\r)' : anyOf([textOf(token), ...(spellings.get(token.char) ?? [])])
    }
  })
}

function anyOf(choices: string[]): string {
  return choices.length > 1 ? `(?:${choices.join('|')})` : choices.join('')
}

async function spellingsOf(char: string, encodings: readonly string[], ignoreCase: boolean): Promise<string[]> {
  // Symbols often have several codes in one encoding, of which an encoder gives only one.
  if (!/\p{L}/u.test(char) || (ignoreCase && /\p{Cased}/u.test(char))) return [FOREIGN]
  const spellings = new Set<string>()
  for (const encoding of encodings) {
    const bytes = (await encode(char, encoding)) ?? (WIDER[encoding] && (await encode(char, WIDER[encoding])))
    if (bytes) spellings.add(`(?-u:${bytes.toString('hex').replace(/../g, '\\x$&')})`)
  }
  return [...spellings]
}

async function encode(char: string, encoding: string): Promise<Buffer | undefined> {
  const encoder = await loadEncoder(encoding)
  try {
    return encoder(char)
  } catch {
    return undefined
  }
}
