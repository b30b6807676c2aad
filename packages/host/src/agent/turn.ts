import type { SessionEvent, TurnResult } from '../session/events.ts'
import type { Session } from '../session/session.ts'

/** One user message and all that follows, up to its answer. Iterate for its events, or await `result`. */
export interface Turn extends AsyncIterable<SessionEvent> {
  /** Never rejects: a failure is an outcome. */
  result: Promise<TurnResult>
}

/** Starts `run` and gives its events to whoever iterates, from the turn's start however late they begin. */
export function observeTurn(session: Session, run: () => Promise<TurnResult>): Turn {
  const firstEvent = session.events.length
  // Deferred, so that a caller who iterates at once misses no live event.
  const result = Promise.resolve().then(run)
  let lastEvent: number | undefined
  void result.then(() => {
    lastEvent = session.events.length
  })
  return {
    result,
    [Symbol.asyncIterator]() {
      const waiting: SessionEvent[] = session.events.slice(firstEvent, lastEvent)
      let wake = () => {}
      const unsubscribe = session.subscribe((event) => {
        if (lastEvent === undefined) waiting.push(event)
        wake()
      })
      void result.then(() => wake())
      return (async function* () {
        try {
          while (waiting.length > 0 || lastEvent === undefined) {
            if (waiting.length === 0) await new Promise<void>((resolve) => (wake = resolve))
            yield* waiting.splice(0)
          }
        } finally {
          unsubscribe()
        }
      })()
    },
  }
}
