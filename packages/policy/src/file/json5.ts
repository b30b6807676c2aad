import { parse, type ValueNode } from '@humanwhocodes/momoa'
import type { ConfigNode } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { isObject, messageOf } from '@tackle/plumbing'

const MAX_DEPTH = 64

/** Parses JSON or JSON5, keeping the line of each value. */
export function parseJson5(text: string, file: string): ConfigNode {
  const placeOf = ({ loc }: Pick<ValueNode, 'loc'>) => `${file}:${loc.start.line}`

  function convert(node: ValueNode, where: string, depth: number): ConfigNode {
    if (depth > MAX_DEPTH) throw new ConfigError('the values nest too deeply. Is it the right file?', { where })
    if (node.type === 'Array') {
      const items = node.elements.map(({ value }) => convert(value, placeOf(value), depth + 1))
      return { kind: 'list', where, items }
    }
    if (node.type !== 'Object') return { kind: 'scalar', where, value: scalarOf(node) }
    const entries = new Map<string, ConfigNode>()
    for (const { name, value } of node.members) {
      const key = name.type === 'Identifier' ? name.name : name.value
      // JSON lets the last one win, which could drop a deny.
      if (entries.has(key)) {
        throw new ConfigError(`the key "${key}" is given twice. Merge the two.`, { where: placeOf(name) })
      }
      entries.set(key, convert(value, placeOf(name), depth + 1))
    }
    return { kind: 'map', where, entries }
  }

  const body = parseSyntax(text, file)
  return convert(body, placeOf(body), 0)
}

function scalarOf(node: ValueNode): unknown {
  if ('value' in node) return node.value
  return node.type === 'Null' ? null : Number.NaN
}

function parseSyntax(text: string, file: string): ValueNode {
  try {
    return parse(text, { mode: 'json5' }).body
  } catch (cause) {
    const line = isObject(cause) && typeof cause.line === 'number' ? cause.line : 1
    const problem = messageOf(cause)
      .replace(/\.? \(\d+:\d+\)$/, '')
      .replace(/\s+/g, ' ')
    const advice = /[“”‘’：，]/.test(problem)
      ? 'That is a typographic or full-width character. Type the plain one.'
      : 'Check the commas, quotes and brackets up to here.'
    throw new ConfigError(`this is not valid JSON or JSON5: ${problem}. ${advice}`, { where: `${file}:${line}`, cause })
  }
}
