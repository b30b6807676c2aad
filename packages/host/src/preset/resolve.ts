import { realpathSync } from 'node:fs'
import { basename } from 'node:path'
import { didYouMean } from '@tackle/text'
import * as z from 'zod'
import { type ConfigNode, childOf, locate, mergeNodes } from '../config/node.ts'
import { readConfigText } from '../config/read.ts'
import { validateConfig } from '../config/validate.ts'
import { findLookalike, parseYaml } from '../config/yaml.ts'
import { ConfigError } from '../errors.ts'
import type { Row } from './row.ts'
import { findPreset, type PresetPlaces, presetName } from './search.ts'

/** A preset with its parents folded in. */
export interface ResolvedPreset {
  /** A built-in preset's name, else the file's path. */
  name: string
  description: string
  instructions: string
  model?: { label: string; where: string } | undefined
  rows: Row[]
  /** Its own file, then each parent's. */
  files: string[]
}

const ROOT_PRESET = 'base'

// Typographic dashes and quotes come with text pasted from a web page. Refusing them here lets findLookalike name them.
const Name = z
  .string()
  .min(1)
  .refine((name) => /^[./~]/.test(name) || !/[‐-―−‘“]/.test(name), 'it has a typographic dash or quote')

const RowSchema = z.strictObject({
  id: Name.optional(),
  name: Name.optional(),
  config: z.unknown().optional(),
  disabled: z.boolean().optional(),
})

export const PresetSchema = z.strictObject({
  description: z.string().nullish(),
  extends: Name.optional(),
  instructions: z.string().nullish(),
  model: z.string().optional(),
  plugins: z.array(RowSchema).nullish(),
})

/** Reads a preset and its parents. It imports no plugin. */
export function resolvePreset(file: string, places: PresetPlaces, children: string[] = []): ResolvedPreset {
  places.onRead?.(file)
  const { node, preset } = readPreset(file)
  const name = presetName(file, places.catalog)

  let parent: ResolvedPreset | undefined
  if (name !== ROOT_PRESET) {
    const where = locate(node, ['extends'])
    const parentFile = findPreset(preset.extends ?? ROOT_PRESET, places, { file, where })
    const chain = [...children, file]
    if (chain.some((other) => realpathSync(other) === realpathSync(parentFile))) {
      const cycle = [...chain, parentFile].map((path) => basename(path)).join(' -> ')
      throw new ConfigError(`"extends" makes a cycle: ${cycle}. Extend another preset.`, { where })
    }
    parent = resolvePreset(parentFile, places, chain)
  }

  return {
    name,
    description: preset.description ?? '',
    instructions: [parent?.instructions, preset.instructions?.trim()].filter(Boolean).join('\n\n'),
    model: preset.model ? { label: preset.model, where: locate(node, ['model']) } : parent?.model,
    rows: applyRows(parent?.rows ?? [], preset.plugins ?? [], node, file),
    files: [file, ...(parent?.files ?? [])],
  }
}

function readPreset(file: string): { node: ConfigNode; preset: z.output<typeof PresetSchema> } {
  const text = readConfigText(file)
  const top = parseYaml(text, file, { allowJs: true })
  const node: ConfigNode =
    top.kind === 'list' ? { kind: 'map', where: top.where, entries: new Map([['plugins', top]]) } : top
  try {
    return { node, preset: validateConfig(PresetSchema, node, 'the preset') }
  } catch (error) {
    throw findLookalike(text, file) ?? error
  }
}

function applyRows(inherited: Row[], entries: z.output<typeof RowSchema>[], preset: ConfigNode, file: string): Row[] {
  const rows = new Map(inherited.map((row) => [row.id, row]))
  const seen = new Set<string>()
  for (const [index, entry] of entries.entries()) {
    const node = childOf(childOf(preset, 'plugins'), index) ?? preset
    const where = locate(node, ['id'])
    const id = entry.id ?? (entry.name && basename(entry.name).replace(/\.[cm]?[jt]s$/, ''))
    if (!id) throw new ConfigError('a row needs a name, or the id of the row that it patches. Add one.', { where })
    if (seen.has(id)) throw new ConfigError(`two rows have the id "${id}". Merge them, or rename one.`, { where })
    seen.add(id)

    const old = rows.get(id)
    if (old && entry.name !== undefined && (entry.name !== old.name || entry.name.startsWith('.'))) {
      const advice = 'To patch that row leave out the name; to replace it, disable it and use another id.'
      throw new ConfigError(`the id "${id}" belongs to ${old.name} (${old.where}). ${advice}`, { where })
    }
    if (old) rows.set(id, withSettings({ ...old, patchedAt: [...old.patchedAt, where] }, node))
    else if (entry.name) {
      rows.set(id, withSettings({ id, name: entry.name, file, where: locate(node, ['name']), patchedAt: [] }, node))
    } else {
      const advice = `${didYouMean(id, rows.keys())} A new row needs a name.`
      throw new ConfigError(`no row has the id "${id}". ${advice}`, { where })
    }
  }
  return [...rows.values()]
}

function withSettings(row: Row, node: ConfigNode): Row {
  const config = childOf(node, 'config')
  const flag = childOf(node, 'disabled')
  if (config) row.config = mergeNodes(row.config, config)
  if (flag?.kind === 'scalar')
    row.disabled = flag.value ? { where: flag.where, expression: flag.expression } : undefined
  return row
}
