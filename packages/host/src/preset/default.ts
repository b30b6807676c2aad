import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readUserConfig, type UserConfig } from '../models/config.ts'
import { findTrustedPreset, requireUnchanged } from '../trust/project.ts'
import { fileOfPreset, findPreset, ownPresets, type PresetPlaces, presetName } from './search.ts'

export interface Launch {
  cwd: string
  /** The `--model` option. */
  model?: string | undefined
  warn(text: string): void
}

/** The file of the preset to use when none is given. */
export async function findDefaultPreset(places: PresetPlaces, launch: Launch): Promise<string> {
  const project = process.env.TACKLE_PRESET ? undefined : await findTrustedPreset(launch.cwd, places, launch.warn)
  return project ?? findUserPreset(places, launch.model)
}

/** The default outside any project. */
export function findUserPreset(places: PresetPlaces, model?: string): string {
  const { home, catalog } = places
  const { TACKLE_PRESET } = process.env
  if (TACKLE_PRESET) return findPreset(TACKLE_PRESET, places, { where: 'TACKLE_PRESET' })
  const config = readUserConfig(home)
  if (config.preset)
    return findPreset(config.preset, places, { file: join(home, 'config.yml'), where: config.where('preset') })
  // The user's own preset of the default's name is a choice too, and may hold deny rules.
  const isChosen = ownPresets(home).some(({ name }) => name === catalog.defaultPreset)
  return findPreset((isChosen ? undefined : presetForModel(model, config, places)) ?? catalog.defaultPreset, places)
}

function presetForModel(option: string | undefined, config: UserConfig, { catalog }: PresetPlaces): string | undefined {
  const label = option ?? (process.env.TACKLE_MODEL || config.model) ?? ''
  const provider = label.trim().split('/')[0]?.toLowerCase() ?? ''
  // A provider of the user's own may have the name of a built-in one.
  if (config.providers.has(provider) || !Object.hasOwn(catalog.providerPresets, provider)) return undefined
  const name = catalog.providerPresets[provider]
  return name && existsSync(fileOfPreset(name, catalog)) ? name : undefined
}

/** How the settings name the preset to load: the one given, else a resumed session's, else the default. */
export async function choosePreset(
  places: PresetPlaces,
  launch: Launch,
  given?: string,
  kept?: string,
): Promise<string> {
  if (given !== undefined) return presetName(findPreset(given, places), places.catalog)
  if (kept === undefined) return presetName(await findDefaultPreset(places, launch), places.catalog)
  await requireUnchanged(kept, places)
  return kept
}
