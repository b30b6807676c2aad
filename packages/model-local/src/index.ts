import type { Context } from '@tackle/host'
import type { Config } from './config.ts'
import { requireModel } from './missing.ts'
import { DEFAULT_MODEL } from './reference.ts'
import { ModelStore, nameOf } from './store.ts'

export { Config } from './config.ts'

export const name = 'model-local'
export const inject = ['models', 'preset']

const API = 'node-llama-cpp'

export function apply(ctx: Context, config: Config): void {
  const { home } = ctx.preset
  const facts = { contextWindow: config.contextWindow, price: { input: 0, output: 0 } }
  ctx.models.register({
    api: API,
    providers: [
      {
        name: 'local',
        api: API,
        inProcess: true,
        isRecent: true,
        defaultModel: DEFAULT_MODEL,
        knownModels: { '*': facts },
      },
    ],
    check: ({ model }) => void requireModel(model.name, home),
    request: async (request) => (await import('./request.ts')).requestLocally(request, config, home),
    listModels: async () => new ModelStore(home).list().map(nameOf),
  })
}
