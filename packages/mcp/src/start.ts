import { ConfigError, type Context } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { isNameOfTool, markAbsent } from './names.ts'
import type { Block } from './project.ts'
import { type Server, settle } from './settle.ts'

declare module 'cordis' {
  interface Events {
    /** Each row adds the servers that it has started to the list. */
    'mcp/servers'(servers: Server[]): void
    /** The tools of a server have been registered, or registered anew. */
    'mcp/tools'(): void
  }
}

export function blocksOfRow({ preset }: Context, servers: Record<string, unknown>): Block[] {
  return Object.entries(servers).map(([name, block]) => ({ name, block, where: preset.locate('servers', name) }))
}

export function startedServers(ctx: Context): Server[] {
  const servers: Server[] = []
  ctx.emit('mcp/servers', servers)
  return servers
}

/** Starts the servers that can be, and says why the others are left out. Of two with one name, the first wins. */
export async function startServers(ctx: Context, blocks: Block[], maxListBytes: number): Promise<void> {
  const { preset, tools } = ctx
  const servers: Server[] = []
  const earlier = startedServers(ctx)
  const places = new Map(earlier.map(({ name, where }) => [name, where]))
  for (const { name, where, block } of blocks) {
    const about = `${where}: the MCP server "${name}"`
    if (places.has(name)) {
      preset.warn(`${about} is left out, since ${places.get(name)} has one of that name.`)
      continue
    }
    places.set(name, where)
    try {
      const server = { name, where, ...settle(block, (text) => preset.warn(`${about}: ${text}`)) }
      if (server.config.disabled) markAbsent(tools, name, `the MCP server "${name}" is disabled (${where})`)
      else servers.push(withOwnName(server, preset.builtInTools()))
    } catch (error) {
      // In a preset this is the user's own choice of name, and the policy that they wrote may rest on it.
      if (error instanceof ConfigError && !where.endsWith('.mcp.json')) throw new ConfigError(error.message, { where })
      const reason = `${about} is left out, since ${messageOf(error).replace(/(?<![.?])$/, '.')}`
      preset.warn(reason)
      markAbsent(tools, name, reason)
    }
  }
  if (servers.length === 0) return
  ctx.on('mcp/servers', (list) => void list.push(...servers))
  const { connectServers, presentServers } = await import('./client/index.ts')
  // One row does this for the tools of all.
  if (earlier.length === 0) presentServers(ctx, maxListBytes)
  await connectServers(ctx, servers)
}

function withOwnName(server: Server, builtInTools: string[]): Server {
  const { name } = server
  if (!isNameOfTool(name, builtInTools)) return server
  const risk = `"${name}" is a tool's name in policies, so allowing that tool would allow this whole MCP server.`
  throw new ConfigError(`${risk} Rename it, as in "${name}-mcp".`)
}
