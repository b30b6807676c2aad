import type { Context } from '@tackle/host'
import * as z from 'zod'
import { memoryFiles } from './files.ts'
import { memoryGetTool } from './get.ts'
import { howToRemember, startOfMemory } from './prompt.ts'
import { memorySearchTool } from './search.ts'

export const name = 'tool-memory'
export const inject = ['tools', 'prompt', 'workspace']
export const Config = z.strictObject({
  maxResults: z.int().min(1).default(8).describe('The most passages that a search gives.'),
  shownBytes: z.int().min(0).default(2000).describe('How much of MEMORY.md is in the system text.'),
})

export function apply(ctx: Context, { maxResults, shownBytes }: z.output<typeof Config>): void {
  const { workspace, tools } = ctx
  ctx.prompt.section((_agent, permitted) => howToRemember(permitted))
  ctx.prompt.section((_agent, permitted) => startOfMemory(workspace, permitted, shownBytes))
  if (memoryFiles(workspace).next().done) {
    const reason = 'there are no memory files. Create MEMORY.md or memory/*.md in the working folder.'
    for (const tool of ['memory_search', 'memory_get']) tools.unavailable(tool, reason)
    return
  }
  tools.register(memorySearchTool(workspace, maxResults))
  tools.register(memoryGetTool(workspace))
}
