export function toolName(server: string, tool: string): string {
  return `${server}__${tool}`
}

/** What `why` may be asked about a server whose tools are not known. */
export function namesOfServer(server: string): string[] {
  return [server, toolName(server, '*')]
}
