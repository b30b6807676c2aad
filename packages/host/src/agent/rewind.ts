import type { LoggedEvent } from '../session/events.ts'
import { History } from '../session/history.ts'
import type { Session } from '../session/session.ts'

/** The events before a turn began. For the turn after the last, those up to the last one's end. */
export function eventsBefore(events: readonly LoggedEvent[], turn: number): readonly LoggedEvent[] {
  let count = 0
  const start = events.findIndex(({ type }) => type === 'turn_start' && ++count === turn)
  return events.slice(0, start >= 0 ? start : events.findLastIndex(({ type }) => type === 'turn_end') + 1)
}

/** Resets the conversation to what it was before a turn. The log keeps the later turns. */
export function rewindConversation(session: Session, turn: number): void {
  const history = new History()
  for (const event of eventsBefore(session.events, turn)) history.apply(event)
  session.append({ type: 'history', reason: 'rewind', turn, messages: history.messages })
}
