import { catalog } from '@tackle/catalog'
import { findDefaultPreset, findPreset, placesOf, resolvePreset } from '@tackle/host/internal'
import type { Flags } from '../flags.ts'
import { printWarning } from '../output.ts'

/** The preset that a run with these flags would load. */
export async function presetInUse(flags: Pick<Flags, 'preset' | 'cwd'>) {
  const { home, cwd } = placesOf(flags)
  const places = { home, catalog }
  const given = flags.preset && findPreset(flags.preset, places)
  const file = given || (await findDefaultPreset(places, { cwd, warn: printWarning }))
  return { preset: resolvePreset(file, places), places, cwd }
}
