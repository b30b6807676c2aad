import { sourceOf } from './characters.ts'
import type { Pattern, Token } from './parse.ts'

const WORD = String.raw`[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]`

/** JavaScript's own `\w`, `\d` and `\b` know only ASCII, and its `^` and `$` take more than LF for a line end. */
const CLASSES: Record<string, string> = { w: WORD, d: '\\p{Nd}', s: '\\p{White_Space}' }
const ANCHORS: Record<string, string> = {
  '^': '^|(?<=\\n)',
  $: '(?=\\n|$)',
  '\\z': '$',
  '\\b': `(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD})`,
  '\\B': `(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD})`,
}

/** The pattern in ripgrep's dialect. `rewrite` may put something else in a token's place. */
export function toRipgrep({ tokens, ignoreCase }: Pattern, rewrite = textOf): string {
  return `(?${ignoreCase ? 'i' : ''}:${tokens.map(rewrite).join('')})`
}

/** The pattern for JavaScript, to run over a whole text: without `multiline`, nothing in it matches a line feed. */
export function toJavaScript({ tokens, ignoreCase, multiline }: Pattern): RegExp {
  const parts = tokens.map((token) => {
    if (token.kind === 'anchor') return `(?:${ANCHORS[token.source]})`
    if (token.kind !== 'set') return textOf(token)
    const set = token.source.replace(/\\([wds])/gi, (_, letter: string) => {
      return CLASSES[letter] ?? `[^${CLASSES[letter.toLowerCase()]}]`
    })
    // Subtracting nothing is not idle: Node 20 gets a bare negated set wrong in a group that repeats.
    return `[${set}--${multiline ? '[]' : '\\n'}]`
  })
  return new RegExp(parts.join(''), ignoreCase ? 'giv' : 'gv')
}

export function textOf(token: Token): string {
  return token.kind === 'char' ? sourceOf(token) : token.source
}
