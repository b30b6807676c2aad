import { loadHarness } from '@tackle/catalog'
import type { Context, Harness } from '@tackle/host'
import { printWarning } from './output.ts'

export type Models = Context['models']

/** Loads a preset for the sake of its models. */
export async function loadModels(preset = 'base'): Promise<{ harness: Harness; models: Models }> {
  let models: Models | undefined
  const plugin = {
    inject: ['models'],
    apply(ctx: Context) {
      models = ctx.models
    },
  }
  const harness = await loadHarness({ preset, plugins: [{ id: 'models-command', plugin }], onWarning: printWarning })
  if (!models) throw new Error('The models service did not start.')
  return { harness, models }
}
