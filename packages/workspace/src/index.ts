import type { Context } from '@tackle/host'
import { Boundary } from './boundary.ts'
import type { Config } from './config.ts'
import { loadGlobs } from './globs.ts'
import { protectedPaths } from './protected.ts'
import { Workspace } from './service.ts'

export type { ResolvedPath } from './boundary.ts'
export { Config } from './config.ts'
export type { Workspace }

declare module 'cordis' {
  interface Context {
    workspace: Workspace
  }
}

export const name = 'workspace'
export const inject = ['tools', 'commands', 'preset']

export async function apply(ctx: Context, config: Config): Promise<void> {
  const { cwd: root, home } = ctx.preset
  const confined = ctx.preset.flag('confine') === true || config.confine
  const isProtected = protectedPaths(home, await loadGlobs(config.protect, root))
  const boundary = new Boundary({ root, confined, readOnly: config.readOnly, isProtected })
  if (confined || config.readOnly) ctx.tools.guard((call) => boundary.guard(call))
  new Workspace(ctx, boundary, config.fallbackEncodings)
}
