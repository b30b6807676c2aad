import type { Scanner } from './scanner.ts'

/** What matches one character. A set's source means the same to ripgrep and to JavaScript's `v` flag. */
export type Character = { kind: 'char'; char: string } | { kind: 'set'; source: string }

const MAX_NESTING = 10
const CONTROLS: Record<string, string> = { a: '\x07', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

/** Pairs of first and last characters. */
const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: '09AZaz',
    alpha: 'AZaz',
    ascii: '\0\x7f',
    blank: '\t\t  ',
    cntrl: '\0\x1f\x7f\x7f',
    digit: '09',
    graph: '!~',
    lower: 'az',
    print: ' ~',
    punct: '!/:@[`{~',
    space: '\t\r  ',
    upper: 'AZ',
    word: '09AZ__az',
    xdigit: '09AFaf',
  }),
)

/** A character as both dialects read it, inside a set or outside. */
export function quote(char: string): string {
  return /[\p{L}\p{N}_]/u.test(char) ? char : `\\u{${char.codePointAt(0)?.toString(16)}}`
}

export function sourceOf(character: Character): string {
  return character.kind === 'char' ? quote(character.char) : character.source
}

/** Reads a plain character, an escape or a bracketed set. */
export function readCharacter(scanner: Scanner, depth = 0): Character {
  if (scanner.take(/^\[/)) return readSet(scanner, depth + 1)
  return scanner.take(/^\\/) ? readEscape(scanner) : { kind: 'char', char: scanner.character() }
}

function readEscape(scanner: Scanner): Character {
  const perl = scanner.take(/^[dswDSW]/)
  if (perl) return { kind: 'set', source: `\\${perl[0]}` }

  const [, sign, braced, letter] = scanner.take(/^([pP])(?:\{([^}]*)\}|([A-Za-z]))/) ?? []
  if (sign) {
    const name = braced ?? letter ?? ''
    const property = propertyNamed(name) ?? scanner.fail(`there is no Unicode class "${name}"`)
    return { kind: 'set', source: sign === 'p' ? `\\p{${property}}` : `[^\\p{${property}}]` }
  }

  const hex = scanner.take(/^(?:[xuU]\{[\da-fA-F]{1,8}\}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/)?.[0]
  if (hex) {
    const code = Number.parseInt(hex.replace(/^.\{?/, ''), 16)
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) scanner.fail(`\\${hex} is not a character`)
    return { kind: 'char', char: String.fromCodePoint(code) }
  }

  const char = scanner.character()
  if (CONTROLS[char]) return { kind: 'char', char: CONTROLS[char] }
  if (/[1-9k]/.test(char)) scanner.fail('backreferences are not supported')
  if (/[<>]/.test(char)) scanner.fail(`\\${char} is not supported; write \\b for a word boundary, or a plain ${char}`)
  if (/[\p{L}\p{N}]/u.test(char)) scanner.fail(`the escape \\${char} is not supported here`)
  return { kind: 'char', char }
}

/** JavaScript wants the exact spelling, and `Script=` before a script. */
function propertyNamed(name: string): string | undefined {
  if (!/^[\w =]+$/.test(name)) return undefined
  const capitalised = name.replaceAll(' ', '_').replace(/(?<![a-z])[a-z]/gi, (first) => first.toUpperCase())
  return [name, capitalised, `Script=${capitalised}`].find((property) => {
    try {
      return Boolean(new RegExp(`\\p{${property}}`, 'u'))
    } catch {
      return false
    }
  })
}

function readSet(scanner: Scanner, depth: number): Character {
  if (depth > MAX_NESTING) scanner.fail('its sets are nested too deeply')
  const negation = scanner.take(/^\^/) ? '^' : ''
  const members = readMembers(scanner, depth, scanner.take(/^(?:\]|-+)/)?.[0][0])
  if (!negation && members.length === 1 && members[0] && scanner.take(/^\]/)) return members[0]

  let source = members.map(sourceOf).join('')
  for (let operator = scanner.take(/^(?:&&|--)/); operator; operator = scanner.take(/^(?:&&|--)/)) {
    source = `[${source}]${operator[0]}[${readMembers(scanner, depth).map(sourceOf).join('')}]`
  }
  if (!scanner.take(/^\]/)) scanner.fail('~~ is not supported in a set')
  return { kind: 'set', source: `[${negation}${source}]` }
}

/** Reads up to the end of a set, or to its next operator. `first` is a `]` or `-` that opened it. */
function readMembers(scanner: Scanner, depth: number, first?: string): Character[] {
  const members: Character[] = first ? [{ kind: 'char', char: first }] : []
  while (!scanner.take(/^(?=\]|&&|--|~~)/)) {
    if (scanner.done) scanner.fail('a [ is never closed')
    members.push(readPosixClass(scanner) ?? readRange(scanner, depth))
  }
  return members.length > 0 ? members : scanner.fail('an operator in a set needs characters on both sides')
}

function readPosixClass(scanner: Scanner): Character | undefined {
  const [, negation, name] = scanner.take(/^\[:(\^?)([a-z]+):\]/) ?? []
  if (name === undefined) return undefined
  const pairs = POSIX_CLASSES.get(name) ?? scanner.fail(`there is no class [:${name}:]`)
  const ranges = pairs.replace(/(.)(.)/gs, (_, low, high) => `${quote(low)}-${quote(high)}`)
  return { kind: 'set', source: `[${negation}${ranges}]` }
}

function readRange(scanner: Scanner, depth: number): Character {
  const low = readCharacter(scanner, depth)
  if (!scanner.take(/^-(?=[^\]-])/)) return low
  const high = readCharacter(scanner, depth)
  if (low.kind === 'set' || high.kind === 'set') return scanner.fail('a range must run between two single characters')
  if (Buffer.compare(Buffer.from(low.char), Buffer.from(high.char)) > 0) {
    scanner.fail(`the range ${low.char}-${high.char} runs backwards`)
  }
  return { kind: 'set', source: `[${quote(low.char)}-${quote(high.char)}]` }
}
