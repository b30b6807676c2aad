// A small model that is asked to fix a file picks its first line. These are the slips that the text alone gives away.

import { tryParseJson } from '@tackle/plumbing'

const MAX_LINES = 200
const CODE = /\.(?:py|[cm]?js|ts|sh)$/
const NOT_CODE = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|(?:^|\s)(?:#|\/\/).*/gm
const BUILT_IN = ['print', 'return', 'import', 'range', 'console', 'length', 'function', 'const', 'echo']
const MODULE_USE = /(?<![\w.])(math|os|sys|json|re|random|time|datetime|csv)\./
const BLOCK = /^\s*(?:if|elif|else|for|while|def|class|try|except|with)\b[^:]*[\w)\]'"]$/

/** A line as it is, and as it may be meant. */
export type Mend = [from: string, to: string]

/** The ways to mend the first kind of slip that a short file has. */
export function mendsOf(path: string, text: string): Mend[] {
  const lines = text.split('\n')
  if (lines.length > MAX_LINES) return []
  if (path.endsWith('.json')) return tryParseJson(text) === undefined ? inJson(lines) : []
  if (!CODE.test(path)) return []
  const kinds = [unclosed, misspelt, ...(path.endsWith('.py') ? [noColon, notImported] : [])]
  return kinds.map((find) => find(lines, text.replace(NOT_CODE, ' '))).find(({ length }) => length > 0) ?? []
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
  return lines.flatMap((line): Mend[] => {
    if (!closer || !isOpen(line.replace(NOT_CODE, ' ')) || /[(,{]$/.test(line)) return []
    return [[line, line.replace(closer === ')' ? /[;:]?$/ : /\)*;?$/, `${closer}$&`)]]
  })
}

/** A name that is there once, and has the letters of one that is known in another order. */
function misspelt(lines: readonly string[], code: string): Mend[] {
  const names: string[] = code.match(/[a-z_]\w{3,}/gi) ?? []
  const sorted = (name: string) => name.slice(0, 1) + [...name].sort().join('')
  return names.flatMap((name, index): Mend[] => {
    const meant = [...BUILT_IN, ...names.slice(0, index)].find(
      (other) => other !== name && sorted(other) === sorted(name),
    )
    const [line, another] = lines.filter((other) => other.includes(name))
    const isDeclared = new RegExp(`\\b${name} *=[^=]|\\b(?:def|function) ${name}`).test(code)
    return meant && line && !another && !isDeclared && !BUILT_IN.includes(name)
      ? [[line, line.replace(name, meant)]]
      : []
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
