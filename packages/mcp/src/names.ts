/**
 * What a policy takes for a tool, besides those that ship with tackle: their aliases, and the other members of its
 * groups and profiles. `browser` is left to servers, since one of that name is what a policy means by it.
 */
const POLICY_NAMES = 'read write edit exec apply-patch image message canvas cron gateway nodes'.split(' ')

/** Whether a policy that allows a tool, or its group or profile, would allow all of this server with it. */
export function isNameOfTool(server: string, builtInTools: string[]): boolean {
  return [...POLICY_NAMES, ...builtInTools].includes(server.normalize('NFKC').trim().toLowerCase())
}

export function toolName(server: string, tool: string): string {
  return `${server}__${tool}`
}

/** What `why` may be asked about a server whose tools are not known. */
export function namesOfServer(server: string): string[] {
  return [server, toolName(server, '*')]
}
