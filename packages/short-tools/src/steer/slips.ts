// A small model that is asked to fix a file picks its first line. These are the slips that the text alone gives away.

import { tryParseJson } from '@tackle/plumbing'

const MAX_LENGTH = 3000
const STRINGS = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`
const NOT_JAVASCRIPT = new RegExp(`${STRINGS}|\`[^\`]*\`|//.*`, 'g')
const NOT_SCRIPT = new RegExp(`${STRINGS}|(?<!\\S)#.*`, 'g')
/** Where these are, a quote or a bracket may be no syntax: a long string, a here-document or an escape. */
const UNCLEAR = /"""|'''|<<|\\/
const BUILT_IN = ['print', 'return', 'import', 'range', 'console', 'length', 'function', 'const', 'echo']
const DECLARING = /\w+(?= *=[^=])|(?<=\b(?:def|function|import|for|const|let|var)\b)[^=:{\n]*/g
const MODULE_USE = /(?<![\w.])(math|os|sys|json|re|random|time|datetime|csv)\./
const BLOCK = /^\s*(?:if|elif|else|for|while|def|class|try|except|with)\b[^:]*[\w)\]'"]$/

/** A line as it is, and as it may be meant. */
type Mend = [from: string, to: string]

/** The ways to mend the first kind of slip that a short file has. */
export function mendsOf(path: string, text: string): Mend[] {
  const lines = text.split('\n')
  if (text.length > MAX_LENGTH) return []
  if (path.endsWith('.json')) return tryParseJson(text) === undefined ? inJson(lines) : []
  if (!/\.(?:py|[cm]?js|ts|sh)$/.test(path) || UNCLEAR.test(text.replaceAll('\\n', ''))) return []
  const isJavaScript = /[jt]s$/.test(path)
  const code = text.replace(isJavaScript ? NOT_JAVASCRIPT : NOT_SCRIPT, (other) => other.replace(/.+/g, '$'))
  // A regular expression may hold anything, and so may a comment that starts with /*.
  if (isJavaScript && /\/\S/.test(code)) return []
  const kinds = [unclosed, misspelt, ...(path.endsWith('.py') ? [noColon, notImported] : [])]
  return kinds.map((find) => find(lines, code)).find(({ length }) => length > 0) ?? []
}

function inJson(lines: readonly string[]): Mend[] {
  return lines.flatMap((line, index) => {
    const tries = [
      `${line},`,
      line.replace(/,(?=\s*(?:[\]}]|$))/, ''),
      line.replace(/,?$/, '"$&'),
      line.replaceAll("'", '"'),
    ]
    const parses = (other: string) => tryParseJson(lines.with(index, other).join('\n')) !== undefined
    return tries.filter(parses).map((other): Mend => [line, other])
  })
}

function unclosed(lines: readonly string[], code: string): Mend[] {
  const closer =
    ['"', "'"].find((quote) => count(code, quote) === 1) ?? (count(code, '(') === count(code, ')') + 1 ? ')' : '')
  const isOpen = (bare: string) => (closer === ')' ? count(bare, '(') > count(bare, ')') : bare.includes(closer))
  return lines.flatMap((line, index): Mend[] => {
    if (!closer || !isOpen(code.split('\n')[index] ?? '') || /[(,{]$/.test(line)) return []
    return [[line, line.replace(closer === ')' ? /[;:]?$/ : /\)*;?$/, `${closer}$&`)]]
  })
}

/** A name that is there once, is not declared, and has the letters of a known one in another order. */
function misspelt(lines: readonly string[], code: string): Mend[] {
  const sorted = (name: string) => name.slice(0, 1) + [...name].sort().join('')
  const declared: string[] =
    code
      .match(DECLARING)
      ?.join(' ')
      .match(/\w{4,}/g) ?? []
  const known = [...BUILT_IN, ...declared]
  const byLetters = new Map(known.map((name) => [sorted(name), name]))
  return (code.match(/(?<![\w.])[a-z_]\w{3,}/gi) ?? []).flatMap((name): Mend[] => {
    const meant = known.includes(name) ? undefined : byLetters.get(sorted(name))
    const [line, another] = meant ? lines.filter((other) => other.includes(name)) : []
    return meant && line && !another ? [[line, line.replace(name, meant)]] : []
  })
}

function noColon(lines: readonly string[]): Mend[] {
  const depth = (line = '') => line.search(/\S/)
  const heads = lines.filter(
    (line, index) => BLOCK.test(line) && count(line, '(') === count(line, ')') && depth(lines[index + 1]) > depth(line),
  )
  return heads.map((line) => [line, `${line}:`])
}

function notImported(lines: readonly string[], code: string): Mend[] {
  const name = MODULE_USE.exec(code)?.[1]
  const top = lines.find((line) => /^[^#\s"']/.test(line))
  return name && top && !new RegExp(`\\b${name}\\b(?!\\.)`).test(code) ? [[top, `import ${name}\n${top}`]] : []
}

function count(text: string, character: string): number {
  return text.split(character).length - 1
}
