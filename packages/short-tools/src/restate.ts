import type { Agent, LoggedEvent } from '@tackle/host'
import { lastRequest } from './request.ts'

/** A model that has just read something goes by that, and not by what it was asked. */
export function restated(request: string): string {
  return `The user said: ${request}`
}

const restatedAfter = new WeakSet<LoggedEvent>()

/** Says the request again, once for each reply however many calls it has. */
export function restate(agent: Agent, hint?: (request: string) => string | undefined): void {
  const { request, events } = lastRequest(agent.session)
  const reply = events.findLast(({ type }) => type === 'assistant')
  if (!agent.busy || !reply || restatedAfter.has(reply)) return
  restatedAfter.add(reply)
  agent.inject([hint?.(request), restated(request)].filter(Boolean).join('\n'))
}
