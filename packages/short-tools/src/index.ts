import { type Agent, type Context, type Message, type Session, textOf } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import * as z from 'zod'
import { exampleTurns } from './examples.ts'
import { reminderFor } from './follow-through.ts'
import { refuseBlindEdit, refuseRepeat, refuseUnaskedChange } from './guards.ts'
import { shownTo } from './jobs.ts'
import { makePlan, planOf } from './plan.ts'
import { shortenResult, shortSchema } from './present.ts'
import { withResultQuoted } from './quote.ts'
import { lastRequest, requestIn } from './request.ts'
import { restate } from './restate.ts'
import { steering } from './steer/index.ts'
import { tally } from './tally.ts'

export const name = 'short-tools'
export const inject = ['tools', 'prompt', 'models']
export const Config = z.strictObject({
  examples: z.boolean().default(true).describe("Show the tools' worked examples as earlier turns."),
  followThrough: z
    .boolean()
    .default(true)
    .describe('Refuse a blind, unasked or repeated change, and an answer that comes too early.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  ctx.tools.present((advertised, permitted) =>
    advertised.map((schema) => shortSchema(schema, permitted.find((info) => info.name === schema.name)?.tool)),
  )
  ctx.tools.onResult((call, result) => {
    const tool = ctx.tools.all().find((candidate) => candidate.name === call.name)
    const shortened = shortenResult(result, tool)
    const made = {
      name: call.name,
      args: isObject(call.args) ? call.args : {},
      result: textOf((shortened ?? result).content),
    }
    const count = (request: string) => tally(request, planOf(call.agent.session).jobs, made)
    // After a change that went well, the request would be taken as an order to make that again.
    if (!result.ok) restate(call.agent)
    else if (tool?.readOnly) restate(call.agent, count)
    return shortened
  })
  const agents = new WeakMap<Session, Agent>()
  const replanned = new WeakSet<Agent>()
  async function plan(agent: Agent, request: string): Promise<void> {
    await makePlan(agent, request, ctx.get('workspace'))
    if (agent.session.lastEvent('context')) replanned.add(agent)
  }
  ctx.on('turn/message', (agent, message) => plan(agent, requestIn(textOf(message))))
  ctx.on('turn/start', async (agent) => {
    if (agent.session.lastEvent('turn_start')?.retry) await plan(agent, lastRequest(agent.session).request)
  })
  ctx.on('request/before', async (agent) => {
    agents.set(agent.session, agent)
    if (replanned.delete(agent) && config.examples) await agent.refreshContext()
  })
  if (config.examples) ctx.prompt.examples(examplesFor)
  if (!config.followThrough) return
  for (const guard of [refuseBlindEdit, refuseUnaskedChange, refuseRepeat]) ctx.tools.guard(guard)
  ctx.on('turn/ending', reminderFor)
  ctx.models.intercept(async (request, next) => {
    // A request aside, such as for a summary, has a limit of its own.
    const agent = !request.maxOutputTokens && agents.get(request.session)
    if (!agent) return next(request)
    const reply = await next({ ...request, accepts: steering(agent) })
    return request.provider.inProcess ? withResultQuoted(reply, request) : reply
  })
}

function examplesFor(agent: Agent): Message[] {
  return exampleTurns(planOf(agent.session).examples, shownTo(agent))
}
