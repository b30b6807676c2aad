import type { Agent, Session } from '@tackle/host'
import type { StoredLog } from '@tackle/host/internal'
import { recordedTurns } from '@tackle/workspace/undo-store'
import type { Status } from './events.ts'
import { Refusal } from './refusal.ts'

/** What a session's past lets the user do now. It changes only between turns. */
type Standing = Pick<Status, 'undoable' | 'redoable' | 'canRetry' | 'planning' | 'cost'>

/** An open session, or a stored one. */
type Log = Pick<Session, 'lastEvent'>

export const NOT_BEGUN: Standing = { undoable: [], redoable: [], canRetry: false, planning: false }

export function standingOfOpen({ session, isPlanning }: Agent): Standing {
  const hasFolder = session.isStored && session.turn > 0
  return {
    undoable: hasFolder ? recordedTurns(session.folder(), 'undo') : [],
    redoable: hasFolder ? recordedTurns(session.folder(), 'redo') : [],
    canRetry: canRetry(session),
    planning: isPlanning,
    cost: session.history.spent.cost,
  }
}

export function standingOfStored(log: StoredLog, folder: string): Standing {
  return {
    undoable: recordedTurns(folder, 'undo'),
    redoable: recordedTurns(folder, 'redo'),
    canRetry: canRetry(log),
    planning: log.isPlanLost || log.lastEvent('plan')?.active === true,
    cost: log.spent.cost,
  }
}

export function hasOpenTurn(log: Log): boolean {
  return (log.lastEvent('turn_start')?.seq ?? 0) > (log.lastEvent('turn_end')?.seq ?? 0)
}

export function requireRetry(log: Log): void {
  if (!canRetry(log)) throw new Refusal('conflict', 'There is no failed or stopped turn to retry. Send a message.')
}

/** The last turn did not end well, the model had got its message, and the user has not rewound since. */
function canRetry(log: Log): boolean {
  const [start, end] = [log.lastEvent('turn_start'), log.lastEvent('turn_end')]
  if (!start || !end || end.outcome === 'done' || start.seq > end.seq) return false
  const reset = log.lastEvent('history')
  if (reset?.turn !== undefined && reset.seq > end.seq) return false
  return start.retry === true || (log.lastEvent('user')?.seq ?? 0) > start.seq
}
