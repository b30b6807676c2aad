import { join } from 'node:path'
import { ConfigError, type Context, type Session } from '@tackle/host'
import type {} from '@tackle/workspace'
import { bashTool } from './bash-tool.ts'
import { chooseShell, type ShellProgram } from './choose.ts'
import type { Config } from './config.ts'
import { processTool } from './process-tool.ts'
import { fingerprintOf, type Setup } from './setup.ts'
import { ShellHolder } from './shell-holder.ts'

export { Config } from './config.ts'
export type { Launch, ShellWrapper } from './wrapper.ts'

export const name = 'tool-bash'
export const inject = ['tools', 'models', 'preset', 'workspace']

export function apply(ctx: Context, config: Config): void {
  const { tools, models, workspace } = ctx
  const program = findShell(ctx, config)
  if (!program) return

  const granted = new WeakSet<Session>()
  const setup: Setup = {
    config,
    program,
    fallbackEncodings: workspace.fallbackEncodings,
    wrapper: () => ctx.get('shellWrapper'),
    hiddenVariables: () => models.keyVariables(),
    outputFolder(session) {
      const folder = join(session.folder(), 'shell')
      if (!granted.has(session)) workspace.grantRead(folder, session)
      granted.add(session)
      return folder
    },
  }

  tools.register(bashTool(setup))
  if (config.jobs) tools.register(processTool(setup))
  else tools.unavailable('process', 'set "jobs: true" in the tool-bash row, as the preset standard does')

  ctx.on('agent/open', ({ session }) => {
    const withdraw: () => unknown = ctx.effect(() =>
      ShellHolder.of(session).claim({ fingerprint: fingerprintOf(setup), withdraw: () => withdraw() }),
    )
    // Results from before a resume or a reload may name output files.
    const [call] = session.eventsOf('call', 'bash')
    if (call) setup.outputFolder(session)
  })
}

/** A shell that the config names has to exist. Without any, the rest of the preset is still of use. */
function findShell(ctx: Context, config: Config): ShellProgram | undefined {
  try {
    return chooseShell(config.shell)
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error)
    if (config.shell !== undefined) throw new ConfigError(reason, { where: ctx.preset.locate('shell') })
    for (const tool of ['bash', 'process']) ctx.tools.unavailable(tool, reason)
    return undefined
  }
}
