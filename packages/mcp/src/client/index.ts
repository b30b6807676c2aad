import type { Context } from '@tackle/host'
import { isObject, messageOf } from '@tackle/plumbing'
import { clip, didYouMean, matchesWildcard } from '@tackle/text'
import { savedLogin } from '../auth/provider.ts'
import { LoginStore } from '../auth/store.ts'
import { markAbsent, serverOf, toolName } from '../names.ts'
import type { Server } from '../settle.ts'
import { followChanges } from './changes.ts'
import { loadOnDemand } from './on-demand.ts'
import { Remote } from './remote.ts'
import { checkListed, remoteTool } from './tool.ts'

const MAX_INSTRUCTIONS_BYTES = 4096

/** Decides how the model is shown the tools of all servers, now and as they change. */
export function presentServers(ctx: Context, maxListBytes: number): void {
  loadOnDemand(ctx, maxListBytes)
  followChanges(ctx)
}

/** Starts the servers together and registers their tools. No fault of a server stops the start. */
export async function connectServers(ctx: Context, servers: Server[]): Promise<void> {
  const { preset, models, tools } = ctx
  const remotes = servers.map(
    (server) =>
      new Remote(server, {
        cwd: preset.cwd,
        keyVariables: () => models.keyVariables(),
        authFor: (url) => savedLogin(new LoginStore(preset.home, url), server, (text) => preset.keepSecret(text)),
      }),
  )
  ctx.effect(() => async () => void (await Promise.all(remotes.map((remote) => remote.close()))))

  const outcomes = await Promise.allSettled(remotes.map((remote) => remote.start()))
  // In the config's order, whichever answered first, so that the tool list is the same from run to run.
  for (const [index, remote] of remotes.entries()) {
    const outcome = outcomes[index]
    if (outcome?.status === 'rejected') reportFailure(ctx, remote.server, outcome.reason)
    else keepRegistered(ctx, remote)
  }

  ctx.prompt.section((_agent, permitted) => {
    const reachable = new Set(tools.all().flatMap((tool) => (permitted.has(tool.name) ? [serverOf(tool)] : [])))
    return remotes
      .filter(({ server }) => reachable.has(server.name))
      .flatMap(introduce)
      .join('\n\n')
  })
}

function introduce({ server, instructions }: Remote): string | [] {
  const text = [server.config.description, instructions].filter(Boolean).join('\n').trim()
  if (!text) return []
  return `About the tools ${toolName(server.name, '*')}:\n${clip(text, { maxBytes: MAX_INSTRUCTIONS_BYTES }).text}`
}

function keepRegistered(ctx: Context, remote: Remote): void {
  const { name, where } = remote.server
  let disposers: (() => void)[] = []
  remote.onList = (error) => {
    if (error) return ctx.preset.warn(`${where}: the MCP server "${name}" gave no new list: ${messageOf(error)}.`)
    for (const dispose of disposers) dispose()
    disposers = remote.entries.map((entry) => register(ctx, remote, entry))
    ctx.emit('mcp/tools')
  }
  remote.onList()
  warnOfIdleExclusions(ctx, remote)
}

/** A misspelt name would leave in, unnoticed, the tool that was meant to go. */
function warnOfIdleExclusions({ preset }: Context, { server, entries }: Remote): void {
  const names = entries.map(nameIn)
  for (const pattern of server.config.excludeTools ?? []) {
    if (names.some((name) => isNamedBy(pattern, server.name, name))) continue
    const problem = `the MCP server "${server.name}" has no tool "${pattern}" to leave out.`
    preset.warn(`${server.where}: ${problem} ${didYouMean(pattern, names)}`)
  }
}

function nameIn(entry: unknown): string {
  return isObject(entry) && typeof entry.name === 'string' ? entry.name : '(unnamed)'
}

/** By the server's name for the tool, or by the one that "tackle tools" shows. */
function isNamedBy(pattern: string, server: string, own: string): boolean {
  return matchesWildcard(pattern, own) || pattern === toolName(server, own)
}

function register({ tools, preset }: Context, remote: Remote, entry: unknown): () => void {
  const { name: server, where, config } = remote.server
  const own = nameIn(entry)
  const name = toolName(server, own)
  const isIn = (list: string[]) => list.some((pattern) => isNamedBy(pattern, server, own))
  if (isIn(config.excludeTools ?? []) || !isIn(config.includeTools ?? ['*'])) {
    return tools.unavailable(name, `the config of its server leaves it out (${where})`)
  }
  try {
    const listed = checkListed(entry)
    if (listed.execution?.taskSupport !== 'required') return tools.register(remoteTool(remote, listed))
    return tools.unavailable(name, 'it runs only as an MCP task, which tackle does not support')
  } catch (error) {
    const reason = `the MCP server "${server}" describes it wrongly: ${messageOf(error)}`
    preset.warn(`${where}: ${name} is left out, since ${reason}`)
    return tools.unavailable(name, reason)
  }
}

function reportFailure({ tools, preset }: Context, { name, where }: Server, error: unknown): void {
  const problem = `the MCP server "${name}" did not start: ${messageOf(error).replace(/\.$/, '')}`
  preset.warn(`${where}: ${problem}. Its tools are left out. Correct it, or set disabled: true.`)
  markAbsent(tools, name, `${problem} (${where})`)
}
