import type { Context } from '@tackle/host'
import { Limits } from '@tackle/http/limits'
import { API, providers } from './providers.ts'

export const name = 'model-openai'
export const inject = ['models']
export const Config = Limits

export function apply(ctx: Context, limits: Limits): void {
  let client: Promise<typeof import('./client.ts')> | undefined
  const load = () => (client ??= import('./client.ts'))
  ctx.models.register({
    api: API,
    providers: providers.map((row) => ({ ...row, limits })),
    request: async (request) => (await load()).complete(request, limits),
    describeModels: async (connection, signal) => (await load()).describeModels(connection, signal, limits),
  })
}
