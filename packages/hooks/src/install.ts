import type { Context } from '@tackle/host'
import { didYouMean } from '@tackle/text'
import { hookCalls } from './calls.ts'
import { checkTurns } from './check.ts'
import { type Config, UNSUPPORTED_EVENTS } from './config.ts'
import { type Hook, readHooks } from './hook.ts'
import { namesOf } from './matcher.ts'
import { HookRunner } from './runner.ts'
import { hookTurns } from './turns.ts'

export function installHooks(ctx: Context, config: Config): void {
  const { preset } = ctx
  for (const event of UNSUPPORTED_EVENTS.filter((name) => name in (config.hooks ?? {}))) {
    preset.warn(`${preset.locate('hooks', event)}: tackle has no ${event} event, so these hooks never run.`)
  }
  if (config.check) checkTurns(ctx, config.check)
  const hooks = readHooks(config.hooks, preset)
  if (hooks.length === 0) return
  const runner = new HookRunner(hooks, () => ctx.models.keyVariables())
  hookTurns(ctx, runner)
  hookCalls(ctx, runner)
  ctx.on('preset/ready', () => warnOfIdleMatchers(ctx, hooks))
}

/** A misspelt name would guard nothing. A server's tools, with `__` in their names, may come later. */
function warnOfIdleMatchers({ tools, preset }: Context, hooks: Hook[]): void {
  const known = [...tools.all(), ...preset.builtInTools().map((name) => ({ name }))].flatMap(namesOf)
  for (const { matcher, where } of hooks.filter(({ event }) => event.endsWith('ToolUse'))) {
    if (/__|mcp/i.test(matcher.text) || matcher.find(known)) continue
    const [first = ''] = matcher.text.toLowerCase().match(/\w+/) ?? []
    preset.warn(`${where}: this hook's matcher names no tool, so it never runs. ${didYouMean(first, known)}`)
  }
}
