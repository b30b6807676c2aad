import { type AssistantPart, type ModelAdapter, ModelError, type ModelRequest } from '@tackle/host'
import * as z from 'zod'

export const SCRIPTED_MODEL = 'scripted/script'

const Reply = z.strictObject({
  text: z.string().optional(),
  calls: z.array(z.strictObject({ name: z.string(), args: z.unknown().optional() })).optional(),
})

type Reply = z.output<typeof Reply>

/** A reply with text, calls or both; in code, also a function that gives one. */
export type ScriptStep = Reply | ((request: ModelRequest) => Reply | Promise<Reply>)

export const Step = z.union([Reply, z.custom<Exclude<ScriptStep, Reply>>((step) => typeof step === 'function')])

export function scriptedAdapter(steps: readonly ScriptStep[], replay: boolean): ModelAdapter {
  let played = 0
  return {
    api: 'scripted',
    providers: [{ name: 'scripted', api: 'scripted', keyOptional: true, baseUrl: 'scripted:' }],
    async request(request) {
      request.signal.throwIfAborted()
      const step = steps[replay ? stepsInThisTurn(request) : played++]
      if (!step) throw new ModelError(`The script has only ${steps.length} steps, and the model was asked again.`)
      const { text, calls = [] } = typeof step === 'function' ? await step(request) : step
      const content = calls.map(({ name, args = {} }): AssistantPart => {
        return { type: 'tool_call', id: '', name, arguments: typeof args === 'string' ? args : JSON.stringify(args) }
      })
      if (text) request.onDelta('text', text)
      return { content: text ? [{ type: 'text', text }, ...content] : content, stopReason: 'stop' }
    },
  }
}

function stepsInThisTurn({ session: { events } }: ModelRequest): number {
  const start = events.findLastIndex(({ type }) => type === 'turn_start')
  return events.slice(start).filter(({ type }) => type === 'assistant').length
}
