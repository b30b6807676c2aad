import type { Context } from '@tackle/host'
import { Boundary } from './boundary.ts'
import type { Config } from './config.ts'
import { Formats } from './formats.ts'
import { checkRule, loadRestriction } from './path-rule.ts'
import { secretFiles, trustStore } from './protected.ts'
import { Workspace } from './service.ts'
import { catchUpOnUndo, undoCommand } from './undo/command.ts'

export type { Replacement } from '@tackle/text'
export type { ResolvedPath } from './boundary.ts'
export { Config } from './config.ts'
export type { FileTree, FindOptions, FoundFile } from './find/index.ts'
export type { Page, PageLines, PageOptions } from './read/page.ts'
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
  const extras = config.protect.map((text, index) =>
    loadRestriction({ text, where: ctx.preset.locate('protect', index) }, root),
  )
  const protections = [secretFiles(home, root), ...(await Promise.all(extras))]
  const boundary = new Boundary({ root, confined, readOnly, isTrustStore: trustStore(home) }, protections)
  for (const [index, { glob }] of config.files.entries()) {
    checkRule({ text: glob, where: ctx.preset.locate('files', index, 'glob') }, root)
  }
  const formats = await Formats.load(config, root)

  ctx.tools.guard((call) => boundary.guard(call))
  ctx.commands.register(undoCommand({ root, home, readOnly }))
  ctx.on('agent/open', catchUpOnUndo)
  new Workspace(ctx, { boundary, formats, home })
}
