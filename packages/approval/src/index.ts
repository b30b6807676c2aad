import type { Context } from '@tackle/host'
import type { CommandJudge } from './command/judge.ts'
import type { Config } from './config.ts'
import { Grants } from './grants.ts'
import { approvalGuard } from './guard.ts'
import { hostJudge } from './hosts.ts'
import { loadPathJudge } from './paths.ts'
import { type RuleKind, rulesOf } from './rules.ts'
import { requireKnownTools, toolJudge } from './tools.ts'

export { Config } from './config.ts'

export const name = 'approval'
export const inject = ['tools', 'preset', 'workspace']

export async function apply(ctx: Context, config: Config): Promise<void> {
  const { tools, preset, workspace } = ctx
  const rules = (kind: RuleKind) => rulesOf(config, kind, (...path) => preset.locate(...path))

  const paths = await loadPathJudge(workspace, rules('paths'), { home: preset.home, loadedFiles: () => preset.files() })
  // A search declares only its folder, and leaves out what is protected.
  if (config.deny?.paths?.length) workspace.protect((real) => paths.ruleDenying([real]) !== undefined)

  const commands = rules('commands')
  commands.allow.push(...preset.allowedCommands().map((text) => ({ text: text.trim(), where: '--allow' })))
  let loading: Promise<CommandJudge> | undefined
  const command = () => {
    loading ??= import('./command/judge.ts').then(({ commandJudge }) => commandJudge(commands, paths))
    return loading
  }
  // A malformed rule has to stop the start.
  if (commands.allow.length + commands.deny.length > 0) await command()

  const asked = (config.ask?.tools ?? []).map((text, index) => ({ text, where: preset.locate('ask', 'tools', index) }))
  ctx.on('preset/ready', () => requireKnownTools(asked, tools.all(), preset.builtInTools()))

  const judges = { paths, command, host: hostJudge(rules('hosts')), tool: toolJudge(asked) }
  tools.guard(approvalGuard(judges, new Grants(preset.home, preset.cwd)))
}
