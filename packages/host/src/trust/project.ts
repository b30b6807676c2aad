import { join } from 'node:path'
import { ownCommand, projectFolders } from '@tackle/plumbing'
import { ConfigError } from '../errors.ts'
import type { PresetPlaces } from '../preset/search.ts'
import { changedFiles, type Hashes, hashFiles, isFile, readTrust, writeTrust } from './store.ts'

const PROJECT_PRESET = join('.tackle', 'preset.yml')

/** Where the project's preset could be, from the working folder up to the root of the repository. */
export function projectPresetPaths(cwd: string): string[] {
  return projectFolders(cwd)
    .map((folder) => join(folder, PROJECT_PRESET))
    .reverse()
}

/** The nearest project preset that is trusted. Each untrusted one on the way draws a warning. */
export async function findTrustedPreset(
  cwd: string,
  places: PresetPlaces,
  warn: (text: string) => void,
): Promise<string | undefined> {
  const trust = readTrust(places.home)
  for (const file of projectPresetPaths(cwd)) {
    if (trust.has(file)) return requireUnchanged(file, places).then(() => file)
    if (isFile(file)) warn(`${file} is not loaded, since it is not trusted. To see what it runs: ${ownCommand()} trust`)
  }
  return undefined
}

/** Throws if `file` was trusted and is no longer the same, since falling back would drop its deny rules. */
export async function requireUnchanged(file: string, places: PresetPlaces): Promise<void> {
  const recorded = readTrust(places.home).get(file)
  if (!recorded) return
  const changed = await findChanges(file, recorded, places)
  if (changed.length === 0) return
  const advice = `Run "${ownCommand()} trust" to see it and trust it again, or choose another with --preset.`
  throw new ConfigError(`this project's preset has changed since you trusted it (${changed.join(', ')}). ${advice}`)
}

async function hashPreset(file: string, places: PresetPlaces): Promise<Hashes> {
  const { presets, code } = await (await import('./survey.ts')).surveyPreset(file, places)
  return hashFiles([...presets, ...code])
}

/** Whether a project's preset is trusted as it is now. */
export async function isTrustedPreset(file: string, places: PresetPlaces): Promise<boolean> {
  const recorded = readTrust(places.home).get(file)
  return recorded !== undefined && (await findChanges(file, recorded, places)).length === 0
}

export async function trustPreset(file: string, places: PresetPlaces): Promise<void> {
  writeTrust(places.home, new Map([[file, await hashPreset(file, places)]]))
}

async function findChanges(file: string, recorded: Hashes, places: PresetPlaces): Promise<string[]> {
  const changed = changedFiles(recorded, hashFiles(Object.keys(recorded)))
  // A new file can take over an import, with none of the old ones altered.
  return changed.length > 0 ? changed : changedFiles(recorded, await hashPreset(file, places))
}
