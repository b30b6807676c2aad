import { noUsage } from '../messages.ts'
import { OUTCOME_UNKNOWN } from '../session/history.ts'
import type { Session } from '../session/session.ts'
import { failure } from '../tools/results.ts'

const NOT_RUN = failure('cancelled', 'This call was not run: the session ended before its turn came.')

/** Closes what a crash or a full disk left open, so that each call has its result. Nothing is run again. */
export function recover(session: Session): void {
  for (const { call, started } of session.history.unanswered) {
    const outcome = started ? OUTCOME_UNKNOWN : NOT_RUN
    if (!outcome.ok) session.append({ type: 'result', id: call.id, name: call.name, ...outcome, durationMs: 0 })
  }
  const start = session.lastEvent('turn_start')
  if (!start || start.seq < (session.lastEvent('turn_end')?.seq ?? 0)) return
  const usage = noUsage()
  session.append({ type: 'turn_end', outcome: 'failed', text: '', error: 'The turn was interrupted.', usage, steps: 0 })
}
