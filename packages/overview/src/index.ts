import type { Context } from '@tackle/host'
import type {} from '@tackle/workspace'
import * as z from 'zod'
import { describeFolder } from './folder.ts'
import { describeRepository } from './git.ts'
import { describeTime } from './time.ts'

export const name = 'overview'
export const Config = z.strictObject({
  time: z.boolean().default(true).describe('Tell the time and the zone.'),
  git: z.boolean().default(true).describe('Tell the git branch, and whether there are uncommitted changes.'),
  maxEntries: z.int().min(0).default(40).describe('The most names to show from the top of the folder; 0 for none.'),
})

/** An agent that may call none of these is not meant to see the folder. */
const BROWSING_TOOLS = ['list_files', 'glob_files', 'grep', 'bash']

export function apply(ctx: Context, { time, git, maxEntries }: z.output<typeof Config>): void {
  ctx.on('turn/start', async (agent, signal) => {
    if (agent.session.turn > 1) return
    const mayBrowse = agent.permittedTools().some(({ name }) => BROWSING_TOOLS.includes(name))
    const workspace = mayBrowse && ctx.get('workspace')
    const lines = [
      time && describeTime(new Date()),
      git && workspace && (await describeRepository(workspace.root, signal)),
      maxEntries > 0 && workspace && describeFolder(workspace, maxEntries),
    ].filter(Boolean)
    if (lines.length > 0) agent.inject(lines.join('\n'))
  })
}
