import { catalog, listPresets } from '@tackle/catalog'
import { type ConfigNode, plainValue } from '@tackle/config'
import { defaultHome, findPreset, resolvePreset } from '@tackle/host/internal'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print, printJson, table } from '../output.ts'

// Tokens for MCP servers and search APIs live in config, and this output gets pasted into bug reports.
const SECRET_KEY = /(key$|token|secret|password|authorization)[^.]*$|^destinations\..*\.url$/i

export function list({ json }: Flags): number {
  const presets = listPresets()
  const rows = presets.map(({ name, description, problem }) => [name, problem ? `broken: ${problem}` : description])
  if (json) printJson(presets)
  else print(table(rows))
  return EXIT.done
}

export function show({ json }: Flags, reference: string): number {
  const places = { home: defaultHome(), catalog }
  const preset = resolvePreset(findPreset(reference, places), places)
  const { name, description, instructions, model, files } = preset
  const rows = preset.rows.map(({ id, name, where, patchedAt, disabled, config }) => {
    return { id, name, where, patchedAt, disabledAt: disabled?.where, config: config ? settingsIn(config, []) : [] }
  })
  if (json) {
    printJson({ name, description, files, model: model?.label, instructions, rows })
    return EXIT.done
  }
  const lines = [description ? `${name}: ${description}` : name]
  if (model) lines.push(`model: ${model.label}  (${model.where})`)
  for (const row of rows) {
    lines.push('', `${row.id}  ${row.name}  (${row.where})`)
    if (row.disabledAt) lines.push(`  disabled  (${row.disabledAt})`)
    for (const { key, value, where } of row.config) lines.push(`  ${key}: ${JSON.stringify(value)}  (${where})`)
  }
  print(lines.join('\n'))
  return EXIT.done
}

function settingsIn(node: ConfigNode, path: string[]): { key: string; value: unknown; where: string }[] {
  const children = childrenOf(node)
  if (children.length > 0) return children.flatMap(([key, child]) => settingsIn(child, [...path, String(key)]))
  const value = plainValue(node)
  const isSecret = typeof value === 'string' && SECRET_KEY.test(path.join('.'))
  return path.length === 0 ? [] : [{ key: path.join('.'), value: isSecret ? '[redacted]' : value, where: node.where }]
}

function childrenOf(node: ConfigNode): [string | number, ConfigNode][] {
  if (node.kind === 'map') return [...node.entries]
  return node.kind === 'list' ? [...node.items.entries()] : []
}
