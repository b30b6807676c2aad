import type { Context } from '@tackle/host'
import * as z from 'zod'
import { declareAgents } from './agents.ts'
import {
  checkConfinement,
  checkModelKeys,
  checkOutcome,
  checkPolicy,
  requireKnownAgent,
  requireRestrictions,
} from './check.ts'
import { explainTool } from './explain-tool.ts'
import { detectLoops } from './loops/detection.ts'
import { Vocabulary } from './names.ts'
import { buildPolicy } from './policy.ts'
import { createResolver, whyRemoved } from './resolve.ts'
import { confinementOf, whyNotChosen } from './restrictions.ts'
import { PolicySchema } from './schema.ts'
import { SUBSTITUTES } from './substitutes.ts'

export const name = 'policy'
export const inject = ['tools', 'preset', 'models', 'prompt']
export const Config = PolicySchema.extend({
  explain: z.boolean().default(false).describe('Registers the tool policy_explain.'),
})

export async function apply(ctx: Context, config: z.output<typeof Config>): Promise<void> {
  const { tools, preset, models } = ctx
  const policies = [buildPolicy(config, (...path) => preset.locate(...path))]
  const warnings: string[] = []
  const file = preset.flag('policy')
  if (file !== undefined) {
    const read = await (await import('./file/read.ts')).readPolicyFile(file)
    preset.track(file)
    policies.push(read.policy)
    warnings.push(...read.warnings)
  }
  const agentId = preset.flag('agent')
  if (agentId !== undefined) requireKnownAgent(policies, agentId)
  declareAgents(ctx, policies)

  const confinement = () => confinementOf(ctx)
  const vocabulary = new Vocabulary(preset.builtInTools(), () => tools.all())
  const rulesFor = createResolver(policies, vocabulary, () => confinement().sandbox)
  tools.filter((tool, agent, part) => whyRemoved(rulesFor(agent), vocabulary.identify(tool, part)))
  ctx.on('tool/choice', ({ id }, tool, choice) => {
    const restrictions = policies.flatMap((policy) => policy.restrictionsOf(id))
    return whyNotChosen(restrictions, tool, choice)
  })
  for (const [tool, advice] of Object.entries(SUBSTITUTES)) {
    tools.unavailable(tool, `tackle has no such tool, and knows the name only from OpenClaw's policies. ${advice}`)
  }

  const loops = detectLoops(policies, () => tools.all())
  tools.guard(loops.guard)
  tools.onResult(loops.onResult)

  if (config.explain) tools.register(explainTool)
  else tools.unavailable(explainTool.name, 'it is not configured. Set explain: true in the config of the row "policy".')

  // Warnings wait for the last check, so that an error stands alone.
  ctx.on('preset/ready', () => {
    const providers = () => models.providers().map((provider) => provider.name)
    warnings.push(...requireRestrictions(policies, agentId, confinement()))
    for (const policy of policies) {
      warnings.push(...checkPolicy(policy, vocabulary, providers), ...checkConfinement(policy, confinement()))
    }
    for (const warning of warnings) preset.warn(warning)
  })
  ctx.on('agent/open', (agent) => {
    if (agent.id !== undefined) requireKnownAgent(policies, agent.id)
    requireRestrictions(policies, agent.id, confinement())
    if (agent.parent) return
    for (const warning of [checkModelKeys(policies, agent), checkOutcome(rulesFor(agent), vocabulary.loaded())]) {
      if (warning) preset.warn(warning)
    }
  })
}
