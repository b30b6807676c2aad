import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readUserConfig, type UserConfig } from '../models/config.ts'
import { findTrustedPreset, requireUnchanged } from '../trust/project.ts'
import { amendsDefault, findOwnDefault, withOwnDefault } from './own-default.ts'
import { fileOfPreset, findPreset, type PresetPlaces, presetName } from './search.ts'

export interface Launch {
  cwd: string
  /** The `--model` option. */
  model?: string | undefined
  /** The name of a preset that the command uses in place of the default. */
  standIn?: string
  warn(text: string): void
}

/** The file of the preset to use when none is given. */
export async function findDefaultPreset(places: PresetPlaces, launch: Launch): Promise<string> {
  const project = process.env.TACKLE_PRESET ? undefined : await findTrustedPreset(launch.cwd, places, launch.warn)
  if (project) return project
  const { file, own } = findOutsideProjects(places, launch)
  return own ? withOwnDefault(file, own, places) : file
}

/** The default outside any project, as a file to edit. */
export function findUserPreset(places: PresetPlaces): string {
  return findOutsideProjects(places, {}).file
}

/** `own` is given where `file` stands in for the user's own default, whose changes still have to hold. */
function findOutsideProjects(
  places: PresetPlaces,
  { model, standIn }: Pick<Launch, 'model' | 'standIn'>,
): { file: string; own?: string | undefined } {
  const { home, catalog } = places
  const { TACKLE_PRESET } = process.env
  if (TACKLE_PRESET) return { file: findPreset(TACKLE_PRESET, places, { where: 'TACKLE_PRESET' }) }
  const config = readUserConfig(home)
  if (config.preset) {
    const from = { file: join(home, 'config.yml'), where: config.where('preset') }
    return { file: findPreset(config.preset, places, from) }
  }
  const name = standIn ?? presetForModel(model, config, places)
  const own = findOwnDefault(places)
  if (!name || (own && !amendsDefault(own, places))) return { file: findPreset(catalog.defaultPreset, places) }
  return { file: findPreset(name, places), own }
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
