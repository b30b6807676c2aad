import { dirname, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type ConfigNode, plainValue } from '@tackle/config'
import { ConfigError } from '../errors.ts'
import { builtInPlugin, type Catalog, type CombineRule } from './catalog.ts'
import { isNewerBuiltIn } from './names.ts'
import type { Effort } from './preset-file.ts'
import type { Row } from './row.ts'

/** What a preset hands down. Parts that come from a shared parent are the same objects, and so count once. */
export interface Inheritance {
  instructions: { text: string }[]
  model?: { label: string; where: string } | undefined
  effort?: { level: Effort; where: string } | undefined
  fallbackModels?: { labels: string[]; where: string } | undefined
  rows: Row[]
  files: string[]
}

/** Of two values, gives the one that stands. */
type Choose = <T extends { where: string }>(earlier: T, later: T) => T

/** Combines the presets of an `extends` list. A later one's values win, but of two limits the stricter always does. */
export function combineParents(parents: Inheritance[], catalog: Catalog): Inheritance {
  const nothing: Inheritance = { instructions: [], rows: [], files: [] }
  return parents.reduce((earlier, later) => combine(earlier, later, catalog), nothing)
}

function combine(earlier: Inheritance, later: Inheritance, catalog: Catalog): Inheritance {
  // What the later preset merely inherits from a shared parent does not undo the earlier one's change to it.
  const choose: Choose = (a, b) => (earlier.files.includes(b.where.replace(/:\d+$/, '')) ? a : b)
  const either = <T extends { where: string }>(a?: T, b?: T) => (a && b ? choose(a, b) : (a ?? b))
  const rows = new Map(earlier.rows.map((row) => [row.id, row]))
  for (const row of later.rows) {
    const twin = rows.get(row.id)
    rows.set(row.id, twin && twin !== row ? combineRows(twin, row, choose, catalog) : row)
  }
  return {
    instructions: union(earlier.instructions, later.instructions),
    model: either(earlier.model, later.model),
    effort: either(earlier.effort, later.effort),
    fallbackModels: either(earlier.fallbackModels, later.fallbackModels),
    rows: [...rows.values()],
    files: union(earlier.files, later.files),
  }
}

function combineRows(a: Row, b: Row, choose: Choose, catalog: Catalog): Row {
  if (pluginOf(a) !== pluginOf(b)) {
    if (isNewerBuiltIn(a, catalog)) return { ...b, displaces: a.name }
    if (isNewerBuiltIn(b, catalog)) return { ...a, displaces: b.name }
    throw new ConfigError(`the id "${b.id}" also belongs to ${a.name} (${a.where}). Rename one of the rows.`, b)
  }
  const limits = builtInPlugin(catalog, a.name)?.limits
  const rules = new Map<string, CombineRule>([['deny', 'both'], ...Object.entries(limits ?? {})])
  return {
    ...a,
    patchedAt: union(a.patchedAt, b.patchedAt),
    config: a.config && b.config ? combineValues(a.config, b.config, { choose, rules }) : (a.config ?? b.config),
    // A row that limits the agent is off only if both say so, and any other is off if either does.
    disabled: limits ? a.disabled && b.disabled : (a.disabled ?? b.disabled),
  }
}

interface Combining {
  choose: Choose
  rules: Map<string, CombineRule>
  /** The rule of the nearest key that has one. */
  rule?: CombineRule | undefined
}

function combineValues(a: ConfigNode, b: ConfigNode, how: Combining): ConfigNode {
  const { choose, rules, rule } = how
  if (a === b || isEmptyKey(b)) return a
  if (isEmptyKey(a)) return b
  if (a.kind === 'map' && b.kind === 'map') {
    const entries = new Map(a.entries)
    for (const [key, child] of b.entries) {
      const twin = entries.get(key)
      entries.set(key, twin ? combineValues(twin, child, { ...how, rule: rules.get(key) ?? rule }) : child)
    }
    return { ...b, entries }
  }
  if (rule === undefined) return choose(a, b)
  if (typeof rule === 'boolean') return plainValue(a) === rule ? a : b
  if (rule !== 'same' && a.kind === 'list' && b.kind === 'list') return { ...b, items: union(a.items, b.items) }
  if (isDeepStrictEqual(plainValue(a), plainValue(b))) return a
  const advice = 'Make the two agree, or extend only one of these presets.'
  throw new ConfigError(`this limit differs from the one at ${a.where}, and neither may lift the other. ${advice}`, b)
}

function isEmptyKey(node: ConfigNode): boolean {
  return node.kind === 'scalar' && node.value == null
}

function pluginOf({ name, file }: Row): string {
  return name.startsWith('.') ? resolve(dirname(file), name) : name
}

function union<T>(a: T[], b: T[]): T[] {
  return [...new Set([...a, ...b])]
}
