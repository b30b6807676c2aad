import { basename } from 'node:path'
import type { Agent } from '@tackle/host'
import { formatCost } from '@tackle/plumbing'
import { shortPath, withTilde } from '@tackle/runtime'
import { truncate, widthOf, wrap } from './layout.ts'
import { inert, style } from './style.ts'

const NEARLY_FULL_PERCENT = 80

/** What a session starts with on screen. */
export function banner({ session, harness }: Agent, width: number): string[] {
  const { policy, agent, confine } = harness.settings
  const facts = [
    withTilde(session.header.cwd),
    session.turn > 0 && `resumed ${session.header.id}`,
    policy && `policy ${shortPath(policy)}`,
    agent && `agent ${agent}`,
    confine && 'confined',
    '/help for keys and commands',
  ]
  return wrap(`${style.bold('tackle')} ${style.dim(inert(facts.filter(Boolean).join(' · ')))}`, width)
}

/** The model, the preset, the context used and any known cost. In a narrow window the model's name gives way. */
export function statusLine(
  { model, harness, contextTokens, contextWindow }: Agent,
  cost: number | undefined,
  width: number,
): string {
  const percent = Math.round((100 * contextTokens) / contextWindow)
  const name = inert(model?.label ?? 'no model')
  const preset = ` · ${inert(basename(harness.settings.preset))} · `
  const long = `context ${percent}% (${thousands(contextTokens)}/${thousands(contextWindow)})`
  const price = cost === undefined ? '' : ` · ${formatCost(cost)}`
  const used = (widthOf(name + preset + long + price) > width ? `${percent}%` : long) + price
  const colour = percent >= NEARLY_FULL_PERCENT ? style.yellow : style.dim
  return style.dim(truncate(name, Math.max(8, width - widthOf(preset + used))) + preset) + colour(used)
}

function thousands(count: number): string {
  return count < 1000 ? String(count) : `${Number((count / 1000).toFixed(count < 10_000 ? 1 : 0))}k`
}
