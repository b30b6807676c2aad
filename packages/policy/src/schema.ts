import * as z from 'zod'
import { normalize, PROFILE_NAMES } from './names.ts'
import { refuseRestrictions } from './restrictions.ts'

export const DEFAULT_LOOP_LIMITS = {
  historySize: 30,
  warningThreshold: 10,
  criticalThreshold: 20,
  globalCircuitBreakerThreshold: 30,
}

// An empty key, such as `deny:` with its items commented out, reads as null.
const names = z.array(z.string().trim().min(1)).nullish()

// No zod default: a value that a policy file leaves out must not override the preset's.
const count = z.int().min(2).optional()
const limit = (key: keyof typeof DEFAULT_LOOP_LIMITS, description: string) =>
  count.describe(`${description} Default: ${DEFAULT_LOOP_LIMITS[key]}.`)

const LoopDetection = z.strictObject({
  enabled: z.boolean().optional().describe('Watches for calls that repeat without progress.'),
  historySize: limit('historySize', 'How many recent calls a call is compared with.'),
  warningThreshold: limit('warningThreshold', 'The repeats at which the model is warned.'),
  criticalThreshold: limit('criticalThreshold', 'The repeats at which the call is blocked.'),
  globalCircuitBreakerThreshold: limit('globalCircuitBreakerThreshold', 'The repeats at which the run ends.'),
})

const Block = z.strictObject({
  profile: z
    .preprocess((value) => (typeof value === 'string' ? normalize(value) : value), z.enum(PROFILE_NAMES))
    .optional()
    .describe('The set of tools to start from. Default: full.'),
  allow: names.describe('Keeps only these tools; adds them if none is in the limiting profile that this block names.'),
  alsoAllow: names.describe('Adds these tools to the profile.'),
  deny: names.describe('Removes these tools, whatever else allows them.'),
})

const Narrowing = z.strictObject({ tools: Block.omit({ profile: true }).nullish().describe('The rules.') })

const ToolsBlock = Block.extend({
  subagents: Narrowing.nullish().describe('Further limits for subagents.'),
  sandbox: Narrowing.nullish().describe('Further limits under a sandboxed preset.'),
  byProvider: z
    .record(z.string(), Block.nullable())
    .nullish()
    .describe('Further limits, by "provider" or "provider/model". They only narrow.'),
  loopDetection: LoopDetection.nullish().describe('Stops an agent that repeats itself.'),
})
const Tools = z.preprocess(refuseRestrictions, ToolsBlock)

const Agent = z.lazy(() =>
  z.strictObject({
    description: z.string().trim().optional().describe('What the agent is for, as told to one that may start it.'),
    instructions: z.string().trim().optional().describe('More system text for this agent.'),
    model: z.string().trim().min(1).optional().describe('Its provider/model, unless --model gives another.'),
    tools: Tools.nullish().describe('The policy of this agent.'),
  }),
)
const AgentId = z.string().trim().min(1).describe('The name that --agent gives.')

export const PolicySchema = z.strictObject({
  tools: Tools.nullish().describe('The policy of every agent.'),
  agents: z
    .strictObject({
      list: z
        .array(z.lazy(() => Agent.unwrap().extend({ id: AgentId })))
        .nullish()
        .describe('The named agents.'),
      entries: z.record(AgentId, Agent.nullable()).nullish().describe('Named agents by id, in place of a list.'),
    })
    .nullish()
    .describe('Policies of single agents.'),
})

export type AgentConfig = z.output<typeof Agent>
export type PolicyConfig = z.output<typeof PolicySchema>
export type ToolsConfig = z.output<typeof Tools>
export type BlockConfig = z.output<typeof Block>
export type LoopConfig = z.output<typeof LoopDetection>
