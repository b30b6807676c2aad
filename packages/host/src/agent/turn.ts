import type { SessionEvent, TurnResult } from '../session/events.ts'
import type { Session } from '../session/session.ts'

/** One user message and all that follows, up to its answer. Iterate for its events, or await `result`. */
export interface Turn extends AsyncIterable<SessionEvent> {
  /** Never rejects: a failure is an outcome. */
  result: Promise<TurnResult>
}

/** Starts `run` and gives its events to whoever iterates, from the turn's start however late they begin. */
export function observeTurn(session: Session, run: () => Promise<TurnResult>): Turn {
  const latestSeq = () => session.recentEvents.at(-1)?.seq ?? 0
  const before = latestSeq()
  // Deferred, so that a caller who iterates at once misses no live event.
  const result = Promise.resolve().then(run)
  let last: number | undefined
  void result.then(() => {
    last = latestSeq()
  })
  return {
    result,
    [Symbol.asyncIterator]() {
      const waiting: SessionEvent[] = [...session.eventsAfter(before)].filter(({ seq }) => seq <= (last ?? seq))
      let wake = () => {}
      const unsubscribe = session.subscribe((event) => {
        if (last === undefined) waiting.push(event)
        wake()
      })
      void result.then(() => wake())
      return (async function* () {
        try {
          while (waiting.length > 0 || last === undefined) {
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
