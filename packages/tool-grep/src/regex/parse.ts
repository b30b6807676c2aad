import { ToolError } from '@tackle/host'
import { type Character, readCharacter } from './characters.ts'
import { Scanner } from './scanner.ts'

export type Token =
  | Character
  /** One of `^ $ \b \B \z`. */
  | { kind: 'anchor'; source: string }
  /** A bracket of a group, a `|` or a repetition, which both dialects write alike. */
  | { kind: 'structure'; source: string }

/** A pattern in the one syntax that both engines take. */
export interface Pattern {
  tokens: Token[]
  ignoreCase: boolean
  multiline: boolean
  /** CRLF is searched as LF, unless the pattern itself asks for a carriage return. */
  seesCarriageReturns: boolean
}

export interface PatternOptions {
  ignoreCase?: boolean | undefined
  literal?: boolean | undefined
  multiline?: boolean | undefined
}

const MAX_REPEATS = 1000
const MAX_NESTING = 50

export function parsePattern(text: string, options: PatternOptions = {}): Pattern {
  const { literal = false, multiline = false } = options
  const scanner = new Scanner(text.toWellFormed())
  const [, on = '', off = ''] = (literal ? null : scanner.take(/^\(\?(?!\))([ims]*)(?:-([is]+))?\)/)) ?? []
  const tokens: Token[] = literal
    ? Array.from(text.toWellFormed(), (char) => ({ kind: 'char', char }))
    : readTokens(scanner, { multiline, dot: multiline && !off.includes('s') ? '[\\s\\S]' : '[^\\n]' })

  const has = (char: string) => tokens.some((token) => token.kind === 'char' && token.char === char)
  if (has('\n') && !multiline) {
    throw new ToolError('invalid_arguments', 'The pattern holds a line break. Set multiline to match across lines.')
  }
  if (has('\0')) throw new ToolError('invalid_arguments', 'The pattern holds a NUL, but only text files are searched.')
  const ignoreCase = (options.ignoreCase === true || on.includes('i')) && !off.includes('i')
  return { tokens, ignoreCase, multiline, seesCarriageReturns: has('\r') }
}

function readTokens(scanner: Scanner, { multiline, dot }: { multiline: boolean; dot: string }): Token[] {
  const tokens: Token[] = []
  let depth = 0
  while (!scanner.done) {
    const structure = readGroupStart(scanner) ?? scanner.take(/^[)|]/)?.[0] ?? readRepetition(scanner, tokens.at(-1))
    const anchor = structure ? undefined : scanner.take(/^(?:[\^$]|\\[bBAz])/)?.[0]
    // ripgrep would take the end of each match for the start of the file.
    if (multiline && anchor === '\\A') scanner.fail('\\A is not supported with multiline; ^ is the start of a line')
    if (structure) tokens.push({ kind: 'structure', source: structure })
    else if (anchor) tokens.push({ kind: 'anchor', source: multiline ? anchor : lineAnchor(anchor) })
    else tokens.push(scanner.take(/^\./) ? { kind: 'set', source: dot } : readCharacter(scanner))

    if (structure === '(?:' && ++depth > MAX_NESTING) scanner.fail('its groups are nested too deeply')
    if (structure === ')' && --depth < 0) scanner.fail('a ) closes no group')
  }
  if (depth > 0) scanner.fail('a ( is never closed')
  return tokens
}

/** Line by line, the text that is searched is the line. */
function lineAnchor(anchor: string): string {
  return { '\\A': '^', '\\z': '$' }[anchor] ?? anchor
}

/** Nothing refers to a group, so none captures. */
function readGroupStart(scanner: Scanner): string | undefined {
  if (scanner.take(/^\(\?<?[=!]/)) scanner.fail('lookaround (lookahead and lookbehind) is not supported')
  if (scanner.take(/^\((?:\?:|\?P?<\w+>|(?!\?))/)) return '(?:'
  if (scanner.take(/^\(\?/))
    scanner.fail('this (? is not supported; the flags i, m and s go at the very start, as (?i)')
  return undefined
}

function readRepetition(scanner: Scanner, previous: Token | undefined): string | undefined {
  const [source, least = '0', most] = scanner.take(/^(?:[*+?]|\{(\d+)(?:,(\d*))?\})\??/) ?? []
  if (source === undefined) return scanner.take(/^\{/) ? scanner.fail('a { starts no repetition like {2,5}') : undefined
  if (!previous || (previous.kind === 'structure' && previous.source !== ')')) {
    scanner.fail(`${source} has nothing to repeat`)
  }
  if (most && Number(most) < Number(least)) scanner.fail(`${source} runs backwards`)
  if (Number(most || least) > MAX_REPEATS) scanner.fail(`${source} is over the limit of ${MAX_REPEATS} repeats`)
  return source
}
