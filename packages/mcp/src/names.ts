import type { Context, Tool } from '@tackle/host'

/**
 * What a policy takes for a tool, besides those that ship with tackle: their aliases, and the other members of its
 * groups and profiles. `browser` is left to servers, since one of that name is what a policy means by it.
 */
const POLICY_NAMES = 'read write edit exec apply-patch image message canvas cron gateway nodes'.split(' ')

/** Whether a policy that allows a tool, or its group or profile, would allow all of this server with it. */
export function isNameOfTool(server: string, builtInTools: string[]): boolean {
  const name = server.normalize('NFKC').trim().toLowerCase()
  return name !== 'browser' && [...POLICY_NAMES, ...builtInTools].includes(name)
}

export function toolName(server: string, tool: string): string {
  return `${server}__${tool}`
}

/** Has `why` give this reason for the server and for any tool of it. */
export function markAbsent(tools: Context['tools'], server: string, reason: string): void {
  for (const asked of [server, toolName(server, '*')]) tools.unavailable(asked, reason)
}

/** The server whose tool this is, if it is one's. */
export function serverOf({ groups, aliases }: Tool): string | undefined {
  return groups?.includes('mcp') ? aliases?.[0] : undefined
}
