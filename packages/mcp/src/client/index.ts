import type { Context } from '@tackle/host'
import { isObject, messageOf } from '@tackle/plumbing'
import type { ServerConfig } from '../config.ts'
import { namesOfServer, toolName } from '../names.ts'
import { Remote } from './remote.ts'
import { checkListed, remoteTool } from './tool.ts'

/** Starts the servers together and registers their tools. No fault of a server stops the start. */
export async function connectServers(ctx: Context, servers: [string, ServerConfig][]): Promise<void> {
  const { preset, models } = ctx
  const surroundings = { cwd: preset.cwd, keyVariables: () => models.keyVariables() }
  const remotes = servers.map(([name, config]) => new Remote(name, config, surroundings))
  ctx.effect(() => async () => void (await Promise.all(remotes.map((remote) => remote.close()))))

  const outcomes = await Promise.all(
    remotes.map((remote) =>
      remote.listTools().then(
        (entries) => () => registerTools(ctx, remote, entries),
        (error) => () => reportFailure(ctx, remote, error),
      ),
    ),
  )
  // In the config's order, whichever answered first, so that the tool list is the same from run to run.
  for (const conclude of outcomes) conclude()
}

function registerTools({ tools, preset }: Context, remote: Remote, entries: unknown[]): void {
  const where = preset.locate('servers', remote.name)
  for (const entry of entries) {
    const name = toolName(remote.name, isObject(entry) && typeof entry.name === 'string' ? entry.name : '(unnamed)')
    try {
      const listed = checkListed(entry)
      if (listed.execution?.taskSupport === 'required') {
        tools.unavailable(name, 'it runs only as an MCP task, which tackle does not support')
      } else tools.register(remoteTool(remote, listed))
    } catch (error) {
      const reason = `the MCP server "${remote.name}" describes it wrongly: ${messageOf(error)}`
      preset.warn(`${where}: ${name} is left out, since ${reason}`)
      tools.unavailable(name, reason)
    }
  }
}

function reportFailure({ tools, preset }: Context, { name }: Remote, error: unknown): void {
  const where = preset.locate('servers', name)
  const problem = `the MCP server "${name}" did not start: ${messageOf(error).replace(/\.$/, '')}`
  preset.warn(`${where}: ${problem}. Its tools are left out. Correct it, or set disabled: true.`)
  for (const asked of namesOfServer(name)) tools.unavailable(asked, `${problem} (${where})`)
}
