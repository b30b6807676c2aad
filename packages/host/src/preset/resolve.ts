import { existsSync, realpathSync } from 'node:fs'
import { basename } from 'node:path'
import { type ConfigNode, childOf, locate, mergeNodes } from '@tackle/config'
import { didYouMean } from '@tackle/text'
import { ConfigError } from '../errors.ts'
import { builtInPlugin, type Catalog } from './catalog.ts'
import { combineParents, type Inheritance } from './combine.ts'
import { isNewerBuiltIn } from './names.ts'
import { type Effort, idOf, type PresetFile, readPresetFile } from './preset-file.ts'
import type { Row } from './row.ts'
import { findPreset, type PresetPlaces, presetName } from './search.ts'

/** A preset with its parents folded in. */
export interface ResolvedPreset {
  /** A built-in preset's name, else the file's path. */
  name: string
  description: string
  instructions: string
  model?: Inheritance['model']
  effort?: Effort | undefined
  fallbackModels?: { label: string; where: string }[] | undefined
  rows: Row[]
  /** Its own file, then each parent's. */
  files: string[]
}

type Folded = Inheritance & { description: string }

const ROOT_PRESET = 'base'

/** Reads a preset and its parents. It imports no plugin. */
export function resolvePreset(file: string, places: PresetPlaces): ResolvedPreset {
  const { instructions, effort, fallbackModels, ...folded } = fold(file, places, [], new Map())
  return {
    ...folded,
    name: presetName(file, places.catalog),
    instructions: instructions.map(({ text }) => text).join('\n\n'),
    effort: effort?.level,
    fallbackModels: fallbackModels?.labels.map((label) => ({ label, where: fallbackModels.where })),
  }
}

/** `done` holds each file's result, so that a parent that two presets share gives both the same objects. */
function fold(file: string, places: PresetPlaces, children: string[], done: Map<string, Folded>): Folded {
  const known = done.get(identityOf(file))
  if (known) return known
  places.onRead?.(file)
  const { node, preset } = readPresetFile(file, places)
  const isRoot = presetName(file, places.catalog) === ROOT_PRESET
  const parents = isRoot ? [] : [preset.extends ?? ROOT_PRESET].flat()

  const chain = [...children, file]
  const folded = parents.map((reference, index) => {
    const where = locate(node, ['extends', index])
    const parentFile = findPreset(reference, places, { file, where })
    if (chain.some((other) => identityOf(other) === identityOf(parentFile))) {
      const cycle = [...chain, parentFile].map((path) => basename(path)).join(' -> ')
      throw new ConfigError(`"extends" makes a cycle: ${cycle}. Extend another preset.`, { where })
    }
    return fold(parentFile, places, chain, done)
  })
  const inherited = combineParents(folded, places.catalog)
  const text = preset.instructions?.trim()
  const result: Folded = {
    description: preset.description ?? '',
    instructions: [...inherited.instructions, ...(text ? [{ text }] : [])],
    model: preset.model ? { label: preset.model, where: locate(node, ['model']) } : inherited.model,
    effort: preset.effort ? { level: preset.effort, where: locate(node, ['effort']) } : inherited.effort,
    fallbackModels: preset.fallbackModels
      ? { labels: preset.fallbackModels, where: locate(node, ['fallbackModels']) }
      : inherited.fallbackModels,
    rows: applyRows(inherited.rows, { node, preset }, file, places.catalog),
    files: [file, ...inherited.files],
  }
  done.set(identityOf(file), result)
  return result
}

function identityOf(file: string): string {
  return existsSync(file) ? realpathSync.native(file) : file
}

function applyRows(inherited: Row[], own: PresetFile, file: string, catalog: Catalog): Row[] {
  const rows = new Map(inherited.map((row) => [row.id, row]))
  const seen = new Set<string>()
  for (const [index, entry] of (own.preset.plugins ?? []).entries()) {
    const node = childOf(childOf(own.node, 'plugins'), index) ?? own.node
    const where = locate(node, ['id'])
    const id = idOf(entry)
    if (!id) throw new ConfigError('a row needs a name, or the id of the row that it patches. Add one.', { where })
    if (seen.has(id)) throw new ConfigError(`two rows have the id "${id}". Merge them, or rename one.`, { where })
    seen.add(id)

    const { name, from } = entry
    const old = rows.get(id)
    if (old && (name === undefined || (name === old.name && !name.startsWith('.')))) {
      rows.set(id, withSettings({ ...old, patchedAt: [...old.patchedAt, where] }, node, catalog))
    } else if (name === undefined) {
      const advice = `${didYouMean(id, rows.keys())} A new row needs a name.`
      throw new ConfigError(`no row has the id "${id}". ${advice}`, { where })
    } else if (old && !isNewerBuiltIn(old, catalog)) {
      const advice = 'To patch that row leave out the name; to replace it, disable it and use another id.'
      throw new ConfigError(`the id "${id}" belongs to ${old.name} (${old.where}). ${advice}`, { where })
    } else {
      const row = { id, name, from, file, where: locate(node, ['name']), patchedAt: [], displaces: old?.name }
      rows.set(id, withSettings(row, node, catalog))
    }
  }
  return [...rows.values()]
}

function withSettings(row: Row, node: ConfigNode, catalog: Catalog): Row {
  const config = childOf(node, 'config')
  const flag = childOf(node, 'disabled')
  const limits = builtInPlugin(catalog, row.name)?.limits
  if (config) row.config = mergeNodes(row.config, config, (key) => key === 'deny' || limits?.[key] === 'always-both')
  if (flag?.kind === 'scalar') {
    row.disabled = flag.value ? { where: flag.where, expression: flag.expression } : undefined
  }
  return row
}
