import { type Agent, type Context, type Session, type ToolInfo, textOf } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import * as z from 'zod'
import { exampleTurns } from './examples.ts'
import { reminderFor, restate } from './follow-through.ts'
import { refuseBlindEdit, refuseRepeat, refuseUnaskedChange } from './guards.ts'
import { shortenResult, shortSchema } from './present.ts'
import { requestIn } from './request.ts'
import { steering } from './steer.ts'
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
    const path = isObject(call.args) ? String(call.args.path) : ''
    const count = (request: string) => tally(request, textOf((shortened ?? result).content), path)
    // After a change that went well, the request would be taken as an order to make that again.
    if (!result.ok) restate(call.agent)
    else if (tool?.readOnly) restate(call.agent, count)
    return shortened
  })
  if (config.followThrough) {
    const agents = new WeakMap<Session, Agent>()
    for (const guard of [refuseBlindEdit, refuseUnaskedChange, refuseRepeat]) ctx.tools.guard(guard)
    ctx.on('turn/ending', reminderFor)
    ctx.on('request/before', (agent) => void agents.set(agent.session, agent))
    ctx.models.intercept((request, next) => {
      // A request aside, such as for a summary, has a limit of its own.
      const agent = !request.maxOutputTokens && agents.get(request.session)
      return next(agent ? { ...request, accepts: steering(agent.session, shownTo(agent)) } : request)
    })
  }
  if (!config.examples) return
  ctx.prompt.examples((agent) => {
    // The first request decides, so that the examples stay the same for the whole session.
    const [first] = agent.session.eventsOf('user')
    return exampleTurns(shownTo(agent), requestIn(textOf(first?.content ?? [])))
  })
}

function shownTo(agent: Agent): ToolInfo[] {
  const advertised = new Set(agent.wireSchemas().map((schema) => schema.name))
  return agent.permittedTools().filter((info) => advertised.has(info.name))
}
