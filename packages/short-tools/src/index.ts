import { type Context, textOf } from '@tackle/host'
import * as z from 'zod'
import { exampleTurns } from './examples.ts'
import { refuseBlindEdit, reminderFor, requestIn, restate } from './follow-through.ts'
import { shortenResult, shortSchema } from './present.ts'
import { steering } from './steer.ts'

export const name = 'short-tools'
export const inject = ['tools', 'prompt', 'models']
export const Config = z.strictObject({
  examples: z.boolean().default(true).describe("Show the tools' worked examples as earlier turns."),
  followThrough: z.boolean().default(true).describe('Refuse sed -i, and an answer that comes before the change.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  ctx.tools.present((advertised, permitted) =>
    advertised.map((schema) => shortSchema(schema, permitted.find((info) => info.name === schema.name)?.tool)),
  )
  ctx.tools.onResult((call, result) => {
    const tool = ctx.tools.all().find((candidate) => candidate.name === call.name)
    // After a change that went well, the request would be taken as an order to make that again.
    if (tool?.readOnly || !result.ok) restate(call.agent)
    return shortenResult(result, tool)
  })
  if (config.followThrough) {
    ctx.tools.guard(refuseBlindEdit)
    ctx.on('turn/ending', reminderFor)
    ctx.models.intercept((request, next) =>
      // A request aside, such as for a summary, has a limit of its own.
      next(request.maxOutputTokens ? request : { ...request, accepts: steering(request.session) }),
    )
  }
  if (!config.examples) return
  ctx.prompt.examples((agent) => {
    const advertised = new Set(agent.wireSchemas().map((schema) => schema.name))
    const shown = agent.permittedTools().filter((info) => advertised.has(info.name))
    // The first request decides, so that the examples stay the same for the whole session.
    const [first] = agent.session.eventsOf('user')
    return exampleTurns(shown, requestIn(textOf(first?.content ?? [])))
  })
}
