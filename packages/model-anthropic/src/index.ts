import type { Context, Provider } from '@tackle/host'
import { Config } from './config.ts'

export { Config }
export const name = 'model-anthropic'
export const inject = ['models']

const anthropic: Provider = {
  name: 'anthropic',
  api: 'anthropic',
  baseUrl: 'https://api.anthropic.com',
  keyVariable: 'ANTHROPIC_API_KEY',
  defaultModel: 'claude-sonnet-5-6',
  contextWindow: 200_000,
}

export function apply(ctx: Context, config: Config): void {
  let client: Promise<typeof import('./client.ts')> | undefined
  const load = () => (client ??= import('./client.ts'))
  ctx.models.register({
    api: anthropic.api,
    providers: [anthropic],
    request: async (request) => (await load()).complete(request, config),
    listModels: async (connection, signal) => (await load()).listModels(connection, signal, config),
  })
}
