import { defaultHome, readUserConfig } from '@tackle/host/internal'
import { EXIT, interruptible } from './exit.ts'
import type { Flags } from './flags.ts'

/** `eval` takes these two more than once. */
type ModelFlags = Omit<Flags, 'model' | 'preset'> & { model?: string | string[]; preset?: string | string[] }

/** Before a command that takes --download: fetches a local model that it would miss. Gives an exit code. */
export async function prepareModels({ model, preset, ...flags }: ModelFlags): Promise<number> {
  for (const given of [model].flat()) {
    const label = given ?? (process.env.TACKLE_MODEL || readUserConfig(defaultHome()).model)
    if (!flags.download && !/^local(\/|$)/i.test(label ?? '')) continue
    const { fetchMissing } = await import('./download.ts')
    const code = await interruptible(async (signal) => {
      await fetchMissing({ ...flags, model: given, preset: [preset].flat()[0] }, signal).catch((error) => {
        if (!signal.aborted) throw error
      })
      return EXIT.done
    })
    if (code !== EXIT.done) return code
  }
  return EXIT.done
}
