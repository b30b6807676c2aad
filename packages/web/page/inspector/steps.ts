import type { LoggedEvent } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import type { Call } from '../calls.ts'

/** One request, its reply, and the calls that the reply made. */
export interface Step {
  reply: EventOf<'assistant'>
  context: EventOf<'context'> | undefined
  /** What the request had beside the earlier conversation and the last step's results. */
  inputs: EventOf<'user' | 'notice' | 'history'>[]
  /** Inner calls too, in the order that they began. */
  calls: Call[]
}

export interface Turn {
  number: number
  prompt: EventOf<'user'> | undefined
  startedAt: number
  endedAt: number
  steps: Step[]
  end?: EventOf<'turn_end'>
}

export function turnsOf(events: readonly LoggedEvent[], calls: Map<string, Call>): Turn[] {
  const turns: Turn[] = []
  let context: Step['context']
  const inputs: Step['inputs'] = []
  for (const event of events) {
    const { type, time } = event
    if (type === 'context') context = event
    if (type === 'user' || type === 'notice' || type === 'history') inputs.push(event)
    if (type === 'turn_start') {
      turns.push({ number: turns.length + 1, prompt: undefined, startedAt: time, endedAt: time, steps: [] })
    }
    const turn = turns.at(-1)
    if (!turn || turn.end) continue
    const call = type === 'call' && calls.get(event.id)
    if (call) turn.steps.at(-1)?.calls.push(call)
    if (type === 'user') turn.prompt ??= event
    if (type === 'assistant') turn.steps.push({ reply: event, context, inputs: inputs.splice(0), calls: [] })
    if (type === 'turn_end') turn.end = event
    turn.endedAt = time
  }
  return turns
}
