import { basename } from 'node:path'
import { type ConfigNode, findLookalike, parseYaml, readConfigText, validateConfig } from '@tackle/config'
import * as z from 'zod'
import { ConfigError } from '../errors.ts'
import type { PresetPlaces } from './search.ts'

// Typographic dashes and quotes come with text pasted from a web page. Refusing them here lets findLookalike name them.
const Name = z
  .string()
  .min(1)
  .refine((name) => /^[./~]/.test(name) || !/[‐-―−‘“]/.test(name), 'it has a typographic dash or quote')

const RowSchema = z.strictObject({
  id: Name.optional(),
  name: Name.optional(),
  from: z.string().min(1).optional(),
  config: z.unknown().optional(),
  disabled: z.boolean().optional(),
})

export const PresetSchema = z.strictObject({
  description: z.string().nullish(),
  extends: z.union([Name, z.array(Name).min(1)], 'expected a name, a path, or a list of them').optional(),
  instructions: z.string().nullish(),
  model: z.string().optional(),
  effort: z.enum(['off', 'low', 'medium', 'high', 'max']).optional(),
  fallbackModels: z.array(z.string().min(1)).optional(),
  plugins: z.array(RowSchema).nullish(),
})

export type Effort = NonNullable<z.output<typeof PresetSchema>['effort']>

/** One preset file as it is written. */
export interface PresetFile {
  node: ConfigNode
  preset: z.output<typeof PresetSchema>
}

export function readPresetFile(file: string, places: PresetPlaces): PresetFile {
  const text = places.draft?.file === file ? places.draft.text : readConfigText(file)
  const top = parseYaml(text, file, { allowJs: true, runJs: places.mayRunJs?.(file) ?? true })
  const node: ConfigNode =
    top.kind === 'list' ? { kind: 'map', where: top.where, entries: new Map([['plugins', top]]) } : top
  requireKnownNames(node)
  try {
    return { node, preset: validateConfig(PresetSchema, node, 'the preset') }
  } catch (error) {
    throw findLookalike(text, file) ?? error
  }
}

export function idOf({ id, name }: z.output<typeof RowSchema>): string | undefined {
  return id ?? (name && basename(name).replace(/\.[cm]?[jt]s$/, ''))
}

/** An expression that was not run has no value. That is no matter, unless it decides which files are loaded. */
function requireKnownNames(node: ConfigNode, key = 'plugins'): void {
  if (!['extends', 'plugins', 'id', 'name'].includes(key)) return
  if (node.kind === 'list') for (const item of node.items) requireKnownNames(item, key)
  if (node.kind === 'map') for (const [name, child] of node.entries) requireKnownNames(child, name)
  if (node.kind !== 'scalar' || !node.isUnknown) return
  const advice = 'Write the value itself, or give the path of the preset with --preset.'
  throw new ConfigError(`this !!js value hides what a project's preset would load. ${advice}`, node)
}
