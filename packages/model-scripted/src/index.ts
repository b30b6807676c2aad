import type { Context } from '@tackle/host'
import * as z from 'zod'
import { Step, scriptedAdapter } from './script.ts'

export { SCRIPTED_MODEL, type ScriptStep } from './script.ts'

export const name = 'model-scripted'
export const inject = ['models']
export const Config = z.strictObject({
  steps: z.array(Step).default([]).describe('One reply for each request, in order.'),
  replay: z.boolean().default(false).describe('Start again from the first step at each turn.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  ctx.models.register(scriptedAdapter(config.steps, config.replay))
}
