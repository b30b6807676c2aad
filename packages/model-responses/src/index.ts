import type { Context } from '@tackle/host'
import { LimitOverrides } from '@tackle/http/limits'

export const name = 'model-responses'
export const inject = ['models']
export const Config = LimitOverrides

export function apply(ctx: Context, overrides: LimitOverrides): void {
  let client: Promise<typeof import('./client.ts')> | undefined
  const load = () => (client ??= import('./client.ts'))
  ctx.models.register({
    api: 'responses',
    providers: [],
    request: async (request) => (await load()).complete(request, overrides),
    describeModels: async (connection, signal) => (await load()).describeModels(connection, signal, overrides),
  })
}
