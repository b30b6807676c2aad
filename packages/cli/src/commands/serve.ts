import { catalog } from '@tackle/catalog'
import { findDefaultPreset, placesOf } from '@tackle/host/internal'
import { serve as servePlugins } from '@tackle/runtime'
import { printWarning } from '../output.ts'
import { hostPage, type WebFlags } from './web.ts'

export async function serve(flags: WebFlags): Promise<number> {
  const preset = flags.preset ?? (await defaultPreset(flags))
  return hostPage({ ...flags, preset }, ({ agents }) => servePlugins(agents, printWarning))
}

/** A default that the user or the project has set may hold deny rules, so it stands. */
async function defaultPreset(flags: WebFlags): Promise<string> {
  const { home, cwd } = placesOf(flags)
  return findDefaultPreset({ home, catalog }, { cwd, standIn: 'assistant', warn: printWarning })
}
