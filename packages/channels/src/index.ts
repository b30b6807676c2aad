import type { Context } from '@tackle/host'
import * as z from 'zod'
import { Channels, type Configured } from './service.ts'
import { BUILT_IN_TYPES } from './types/index.ts'

export type { ChannelType } from './channel-type.ts'
export type { Channels }

declare module 'cordis' {
  interface Context {
    channels: Channels
  }
}

export const name = 'channels'
export const inject = ['preset', 'agents']
export const Config = z.strictObject({
  destinations: z
    .record(
      z.string().regex(/^[\p{L}\p{N}_-]+$/u, 'use letters, digits, "_" and "-" in the name of a destination'),
      z.looseObject({ type: z.string().describe('The service. Each type has keys of its own: see channels.md.') }),
    )
    .nullish()
    .describe('The places that messages may go to, by name.'),
  approvalTimeoutMs: z
    .int()
    .min(1)
    .default(5 * 60_000)
    .describe('How long a question in a chat waits before it counts as no.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  const configured = Object.entries(config.destinations ?? {}).map(([name, { type, ...settings }]): Configured => {
    return { name, type, settings, locate: (...path) => ctx.preset.locate('destinations', name, ...path) }
  })
  const channels = new Channels(ctx, configured, BUILT_IN_TYPES)
  ctx.on('serve', async (_agent, signal) => {
    const { listen } = await import('./chat/listen.ts')
    await listen(channels.destinations(), { ctx, approvalTimeoutMs: config.approvalTimeoutMs, signal })
  })
}
