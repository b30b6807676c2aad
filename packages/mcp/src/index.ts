import { ConfigError, type Context } from '@tackle/host'
import * as z from 'zod'
import { ServerConfig } from './config.ts'
import { isNameOfTool, namesOfServer } from './names.ts'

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
  for (const [server] of enabled) {
    if (!isNameOfTool(server, ctx.preset.builtInTools())) continue
    const risk = `"${server}" is a tool's name in policies, so allowing that tool would allow this whole MCP server.`
    throw new ConfigError(`${risk} Rename it, as in "${server}-mcp".`, { where: ctx.preset.locate('servers', server) })
  }
  if (enabled.length > 0) await (await import('./client/index.ts')).connectServers(ctx, enabled)
}
