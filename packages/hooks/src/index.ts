import type { Context } from '@tackle/host'
import { Config } from './config.ts'

export const name = 'hooks'
export const inject = ['tools', 'preset', 'models']
export { Config }

export async function apply(ctx: Context, config: Config): Promise<void> {
  if (config.hooks || config.check) (await import('./install.ts')).installHooks(ctx, config)
}
