import { defaultHome, type NamedPreset, namedPresets, resolvePreset } from '@tackle/host/internal'
import { messageOf } from '@tackle/plumbing'
import { catalog } from './catalog.ts'

export interface PresetSummary extends NamedPreset {
  description: string
  /** Why the preset cannot be read, if it cannot. */
  problem?: string
}

/** The presets that can be chosen by name. No plugin is loaded. */
export function listPresets(home = defaultHome()): PresetSummary[] {
  return namedPresets({ home, catalog }).map((preset) => {
    try {
      return { ...preset, description: resolvePreset(preset.file, { home, catalog }).description }
    } catch (error) {
      return { ...preset, description: '', problem: messageOf(error) }
    }
  })
}
