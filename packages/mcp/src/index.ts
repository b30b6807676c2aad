import type { Context } from '@tackle/host'
import * as z from 'zod'
import { ServerConfig } from './config.ts'
import { namesOfServer } from './names.ts'

export const name = 'mcp'
export const inject = ['tools', 'models', 'preset']
export const Config = z.strictObject({
  servers: z.record(z.string().min(1), ServerConfig).default({}).describe('The servers by name, as in `mcpServers`.'),
})

export async function apply(ctx: Context, config: z.output<typeof Config>): Promise<void> {
  const servers = Object.entries(config.servers)
  for (const [server] of servers.filter(([, { disabled }]) => disabled)) {
    const reason = `the MCP server "${server}" is disabled (${ctx.preset.locate('servers', server, 'disabled')})`
    for (const asked of namesOfServer(server)) ctx.tools.unavailable(asked, reason)
  }
  const enabled = servers.filter(([, { disabled }]) => !disabled)
  if (enabled.length > 0) await (await import('./client/index.ts')).connectServers(ctx, enabled)
}
