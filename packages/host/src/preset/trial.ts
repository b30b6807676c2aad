import { isObject } from '@tackle/plumbing'
import { ConfigError } from '../errors.ts'
import { importPlugin, loadPlugin } from './load-plugin.ts'
import { Mount } from './mount.ts'
import type { ResolvedPreset } from './resolve.ts'
import type { Row } from './row.ts'
import type { PresetPlaces } from './search.ts'

/** What became of a row in a trial. */
export interface RowTrial {
  row: Row
  tools: string[]
  configKeys: string[]
  /** Why it could not be imported, or its config was refused. It was left out of the trial. */
  fault?: { stage: 'import' | 'config'; error: unknown }
}

/** Starts the rows that can be loaded, notes their tools, and stops them. Throws if they do not start together. */
export async function tryPreset(preset: ResolvedPreset, places: PresetPlaces, cwd: string): Promise<RowTrial[]> {
  const trials = await Promise.all(preset.rows.map((row) => tryRow(row, places)))
  const mount = await Mount.start({
    ...places,
    cwd,
    preset: { ...preset, files: [], rows: trials.flatMap(({ row, fault }) => (fault ? [] : row)) },
    settings: { preset: preset.name },
    extraRows: [],
    warn() {},
    openAgent: () => Promise.reject(new ConfigError('no session can start while a preset is only being checked.')),
  })
  for (const { row, tool } of mount.tools.entries.items) {
    trials.find((trial) => trial.row.id === row?.id)?.tools.push(tool.name)
  }
  await mount.dispose()
  return trials
}

async function tryRow(row: Row, places: PresetPlaces): Promise<RowTrial> {
  const trial: RowTrial = { row, tools: [], configKeys: [] }
  if (row.disabled) return trial
  let stage: 'import' | 'config' = 'import'
  try {
    const { module } = await importPlugin(row, places)
    trial.row = { ...row, module }
    // zod keeps an object's keys in `shape`, and Schemastery in `dict`.
    const { shape, dict } = Object(module.Config)
    trial.configKeys = Object.keys([shape, dict].find(isObject) ?? {})
    stage = 'config'
    await loadPlugin(trial.row, places)
  } catch (error) {
    trial.fault = { stage, error }
  }
  return trial
}
