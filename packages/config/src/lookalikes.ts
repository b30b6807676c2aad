import { ConfigError } from './error.ts'

/** What editors, input methods and blogs put in the place of YAML's own characters. */
const LOOKALIKES: [pattern: RegExp, advice: string][] = [
  [/^```/, 'this line is a Markdown fence, pasted with the text. Remove both fences.'],
  [/^ *\t[ \t]*[^\s#]/, 'this line is indented with a tab. YAML needs spaces.'],
  [
    /^\s*[‐-―−－](\s|$)/,
    'this line starts with a typographic dash (as pasted from a web page). Type "-" in its place.',
  ],
  [
    /^[ -]*(id|name|extends): *['"]?[\w@/.-]*\w[‐-―−]\w/,
    'this name has a typographic dash in it. Type "-" in its place.',
  ],
  [/^[ -]*[\w-]+: *[‘“]/, 'this value is in typographic quotes. Type plain ones in their place.'],
  [/^[ -]*[\u00a0\u3000]/, 'this line is indented with a no-break or full-width space. Type plain spaces.'],
  [/^[ -]*[\w-]+:[\u00a0\u3000]/, 'this line has a no-break or full-width space after the colon. Type a plain one.'],
  [/^[ -]*[\w-]+：/, 'this line has a full-width colon "：". Type ": " in its place.'],
]

/** A lookalike character often leaves valid YAML with the wrong shape, so callers ask after a failed validation too. */
export function findLookalike(text: string, file: string): ConfigError | undefined {
  let blockIndent = Infinity
  for (const [index, line] of text.split('\n').entries()) {
    // Inside a block of free text, any character is fine.
    const indent = line.search(/[^ ]|$/)
    if (indent > blockIndent || line.trim() === '') continue
    blockIndent = /: +[|>][-+\d]*\s*$/.test(line) ? indent : Infinity
    const advice = LOOKALIKES.find(([pattern]) => pattern.test(line))?.[1]
    if (advice) return new ConfigError(advice, { where: `${file}:${index + 1}` })
  }
  return undefined
}
