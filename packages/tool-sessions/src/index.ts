import type { Agent, Context } from '@tackle/host'
import * as z from 'zod'
import { sessionTools, spawnTool } from './tools.ts'

export const name = 'tool-sessions'
export const inject = ['tools', 'preset']
export const Config = z.strictObject({
  maxDepth: z.int().min(1).default(2).describe('How deep subagents may nest. At 1 a subagent can start none.'),
  maxRunning: z.int().min(1).default(8).describe('Subagents running at once under one session, at all depths.'),
  maxPerTurn: z.int().min(1).default(32).describe("Subagents started in one of the user's turns, at all depths."),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  const { tools, preset } = ctx
  for (const tool of sessionTools(config)) tools.register(tool)
  const whyForbidden = (caller: Agent, id: string) => ctx.bail('tool/choice', caller, 'sessions_spawn', id)
  // The named agents are known only when every row has started, and by then the policy has looked for this tool.
  const withdraw = tools.register(spawnTool(config, [], whyForbidden))
  ctx.on('preset/ready', () => {
    if (preset.agents().length === 0) return
    withdraw()
    tools.register(spawnTool(config, preset.agents(), whyForbidden))
  })
}
