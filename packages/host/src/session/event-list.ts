import type { EventOf, LoggedEvent } from './events.ts'
import { isKind, kindOf } from './kind.ts'
import { isOfType, type StoredLog } from './stored-log.ts'

/** So short a start of a log is cheap to load, and lets a front end draw the whole conversation. */
const MAX_LOADED_BYTES_BEFORE_RESET = 1024 * 1024

/** An open session's events. Of a long one that is resumed, those before the last reset stay on disk until they are asked for. */
export class EventList {
  readonly recent: LoggedEvent[]
  private readonly stored: StoredLog | undefined
  /** Where the recent events start in the stored log. */
  private readonly recentStart: number
  private whole: LoggedEvent[] | undefined

  constructor(stored?: StoredLog) {
    this.stored = stored
    const reset = stored?.findReset() ?? 0
    this.recentStart = stored && reset < MAX_LOADED_BYTES_BEFORE_RESET ? stored.start : reset
    this.recent = [...(stored?.events(this.recentStart) ?? [])]
  }

  get all(): readonly LoggedEvent[] {
    if (!this.stored) return this.recent
    this.whole ??= [...this.stored.events(undefined, this.recentStart), ...this.recent]
    return this.whole
  }

  /** Reads from the disk only if the recent events do not reach back that far. */
  *after(seq: number): Generator<LoggedEvent> {
    if (this.stored && seq + 1 < (this.recent[0]?.seq ?? 0)) {
      for (const event of this.stored.events(undefined, this.recentStart)) if (event.seq > seq) yield event
    }
    yield* this.recent.filter((event) => event.seq > seq)
  }

  add(event: LoggedEvent): void {
    this.recent.push(event)
    this.whole?.push(event)
  }

  *ofKind<Type extends LoggedEvent['type']>(type: Type, name?: string): Generator<EventOf<Type>> {
    yield* this.stored?.eventsOf(type, name, this.recentStart) ?? []
    for (const event of this.recent) if (isOfType(event, type) && isKind(kindOf(event), { type, name })) yield event
  }

  last<Type extends LoggedEvent['type']>(type: Type): EventOf<Type> | undefined {
    return this.recent.findLast((event) => isOfType(event, type)) ?? this.stored?.lastEvent(type)
  }
}
