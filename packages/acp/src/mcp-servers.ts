import type { McpServer } from '@agentclientprotocol/sdk'
import type { AgentOptions } from '@tackle/host'

/** The editor's MCP servers as one more row, so that policy and approvals treat them like the preset's own. */
export async function rowsFor(servers: McpServer[]): Promise<AgentOptions['plugins']> {
  if (servers.length === 0) return undefined
  const config = { servers: Object.fromEntries(servers.map((server) => [server.name, configOf(server)])) }
  return [{ id: 'editor-mcp', plugin: (await import('@tackle/mcp')).givenServers, config }]
}

function configOf(server: McpServer): object {
  if ('url' in server) return { type: server.type, url: server.url, headers: byName(server.headers) }
  return { command: server.command, args: server.args, env: byName(server.env) }
}

function byName(pairs: { name: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(pairs.map(({ name, value }) => [name, value]))
}
