import { type LoadedModels, loadModels as load } from '@tackle/runtime/model-setup'
import { printWarning } from './output.ts'

export type { Models } from '@tackle/runtime/model-setup'

/** Loads a preset for the sake of its models. */
export function loadModels(preset = 'base'): Promise<LoadedModels> {
  return load({ preset, onWarning: printWarning })
}
