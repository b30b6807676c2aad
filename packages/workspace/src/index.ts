import type { Context } from '@tackle/host'
import { Boundary } from './boundary.ts'
import type { Config } from './config.ts'
import { Formats } from './formats.ts'
import { loadGlobs } from './globs.ts'
import { secretFiles } from './protected.ts'
import { Workspace } from './service.ts'
import { catchUpOnUndo, undoCommand } from './undo/command.ts'

export type { Replacement } from '@tackle/text'
export type { ResolvedPath } from './boundary.ts'
export { Config } from './config.ts'
export type { FileTree, FindOptions, FoundFile } from './find/index.ts'
export type { Page, PageOptions } from './read/page.ts'
export type { SearchRules, TextFile } from './service.ts'
export type { ChangeResult, FileChange } from './write/changes.ts'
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
  const { readOnly } = config
  const confined = ctx.preset.flag('confine') === true || config.confine
  const protections = [secretFiles(home), await loadGlobs(config.protect, root)]
  const boundary = new Boundary({ root, confined, readOnly }, protections)
  const formats = await Formats.load(config, root)

  if (confined || readOnly) ctx.tools.guard((call) => boundary.guard(call))
  ctx.commands.register(undoCommand({ root, home }, readOnly))
  ctx.on('agent/open', catchUpOnUndo)
  new Workspace(ctx, { boundary, formats, home })
}
