import type { LoggedEvent, View } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'

/** A call, joined with all that the log says of it. */
export interface Call {
  event: EventOf<'call'>
  result?: EventOf<'result'>
  /** What the user was shown when asked about it. */
  preview?: View | undefined
  /** The calls that its tool made. */
  inner: Call[]
  /** The `seq` of the last event about it or an inner call, by which to tell that it has changed. */
  version: number
  parent: Call | undefined
}

/** Every call, by its id. */
export function joinCalls(events: readonly LoggedEvent[]): Map<string, Call> {
  const calls = new Map<string, Call>()
  const amend = (id: string | undefined, seq: number, change: Partial<Call>) => {
    const call = calls.get(id ?? '')
    if (call) Object.assign(call, change)
    for (let changed = call; changed; changed = changed.parent) changed.version = seq
  }
  for (const event of events) {
    if (event.type === 'call') {
      const call: Call = { event, inner: [], version: event.seq, parent: calls.get(event.parentId ?? '') }
      call.parent?.inner.push(call)
      calls.set(event.id, call)
      amend(event.parentId, event.seq, {})
    } else if (event.type === 'result') amend(event.id, event.seq, { result: event })
    else if (event.type === 'question') amend(event.question.call?.id, event.seq, { preview: event.question.view })
  }
  return calls
}

/** One line to stand beside the tool's name. */
export function titleOf({ event: { title, args } }: Call): string {
  if (title !== undefined) return title
  const values = typeof args === 'object' && args !== null ? Object.values(args) : [args]
  return values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value)).slice(0, 200)).join(', ')
}
