import { runInThisContext } from 'node:vm'
import { messageOf } from '@tackle/plumbing'
import { ConfigError } from './error.ts'
import { type ConfigNode, nodeOf } from './node.ts'
import { PARSED_AHEAD } from './parsed-ahead.ts'
import { parseTree, type YamlTree } from './yaml-tree.ts'

/** Parses YAML or JSON. `!!js` values need `allowJs`, and without `runJs` they are left unknown. */
export function parseYaml(text: string, file: string, { allowJs = false, runJs = true } = {}): ConfigNode {
  function convert(tree: YamlTree): ConfigNode {
    const where = `${file}:${tree.line}`
    if (tree.kind === 'scalar') return { kind: 'scalar', where, value: tree.value }
    if (tree.kind === 'list') return { kind: 'list', where, items: tree.items.map(convert) }
    if (tree.kind === 'map') {
      return { kind: 'map', where, entries: new Map(tree.entries.map(([key, child]) => [key, convert(child)])) }
    }
    if (!allowJs) throw new ConfigError('!!js works only in a preset. Write the value itself.', { where })
    const { expression } = tree
    return runJs
      ? evaluate(expression, where)
      : { kind: 'scalar', where, value: undefined, expression, isUnknown: true }
  }
  return convert(PARSED_AHEAD.get(text) ?? parseTree(text, file))
}

function evaluate(expression: string, where: string): ConfigNode {
  try {
    const result = nodeOf(runInThisContext(`(${expression}\n)`, { displayErrors: false }), where)
    return result.kind === 'scalar' ? { ...result, expression } : result
  } catch (cause) {
    throw new ConfigError(`the !!js expression failed: ${messageOf(cause)}. Correct it.`, { where, cause })
  }
}
