import type { LoggedEvent } from '@tackle/host'

/** A turn's end also counts its subagents and summaries. One turn at an unknown price makes the whole unknown. */
export function costOf(events: readonly LoggedEvent[]): number | undefined {
  let total: number | undefined
  for (const event of events) {
    if (event.type !== 'turn_end' || event.usage.input + event.usage.output === 0) continue
    if (event.usage.cost === undefined) return undefined
    total = (total ?? 0) + event.usage.cost
  }
  return total
}
