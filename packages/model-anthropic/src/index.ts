import type { Context } from '@tackle/host'
import { Config } from './config.ts'
import { API, providers } from './providers.ts'

export { Config }
export const name = 'model-anthropic'
export const inject = ['models']

export function apply(ctx: Context, config: Config): void {
  let client: Promise<typeof import('./client.ts')> | undefined
  const load = () => (client ??= import('./client.ts'))
  ctx.models.register({
    api: API,
    providers,
    request: async (request) => (await load()).complete(request, config),
    describeModels: async (connection, signal) => (await load()).describeModels(connection, signal, config),
  })
}
