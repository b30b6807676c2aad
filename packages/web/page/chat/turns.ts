import type { LoggedEvent } from '@tackle/host'

/** A turn's events, or those that were logged between two turns. */
export interface Stretch {
  /** The turn's number, from 1. */
  turn: number | undefined
  events: LoggedEvent[]
  /** A rewind has taken it out of the conversation. */
  isRewound: boolean
}

export function splitIntoTurns(events: readonly LoggedEvent[]): Stretch[] {
  const stretches: Stretch[] = []
  /** Each turn, with the number of the one that it went on from. */
  const turns: { stretch: Stretch; after: number }[] = []
  let latest = 0
  let open: Stretch | undefined
  for (const event of events) {
    if (event.type === 'turn_start') {
      if (event.retry) dropStoppedReply(turns.at(-1)?.stretch)
      open = { turn: turns.length + 1, events: [], isRewound: true }
      stretches.push(open)
      latest = turns.push({ stretch: open, after: latest })
    } else if (!open) {
      open = { turn: undefined, events: [], isRewound: false }
      stretches.push(open)
    }
    open.events.push(event)
    if (event.type === 'turn_end') open = undefined
    if (event.type === 'history' && event.turn) latest = turns[event.turn - 1]?.after ?? turns.length
  }
  for (let kept = turns[latest - 1]; kept; kept = turns[kept.after - 1]) kept.stretch.isRewound = false
  return stretches
}

/** The retry's own reply takes its place. */
function dropStoppedReply(stretch: Stretch | undefined): void {
  const reply = stretch?.events.findLast((event) => event.type === 'assistant')
  if (stretch && reply?.stopped) stretch.events = stretch.events.filter((event) => event !== reply)
}
