import { join } from 'node:path'
import type { Usage } from '../messages.ts'
import type { EventOf, LoggedEvent, SessionHeader } from './events.ts'
import { isKind, kindOfLine } from './kind.ts'
import { type Line, lineAt, readLines } from './lines.ts'
import { keyOf, type Outline, outlineOf } from './outline.ts'
import { parseEvent, parseHeader } from './parse.ts'

export const LOG_NAME = 'log.jsonl'

/** A session's log as it was when this was made. Events are read when they are asked for, and none is kept. */
export class StoredLog {
  readonly path: string
  readonly header: SessionHeader
  /** Where the first event starts. */
  readonly start: number
  private readonly outline: Outline
  private readonly damagedOffsets = new Set<number>()

  constructor(folder: string) {
    this.path = join(folder, LOG_NAME)
    const firstLine = lineAt(this.path, 0)
    this.header = parseHeader(firstLine.toString(), this.path)
    this.start = firstLine.length
    this.outline = outlineOf(this.path, this.start)
  }

  /** Where the last whole record ends. */
  get end(): number {
    return this.outline.end
  }

  get turns(): number {
    return this.outline.turns
  }

  get usage(): Readonly<Usage> {
    return this.outline.usage
  }

  get spent(): Readonly<Usage> {
    return this.outline.spent
  }

  /** A damaged line may have turned plan mode on, so it counts as on. A subagent has only its parent's mode. */
  get isPlanLost(): boolean {
    return this.outline.isPlanLost && this.header.parentId === undefined
  }

  /** The offset of the event that last replaced the conversation. Nothing before it is in the next request. */
  findReset(): number {
    return this.findLast('history')?.offset ?? this.start
  }

  *events(from = this.start, to = this.end): Generator<LoggedEvent> {
    for (const line of readLines(this.path, from, to)) {
      const event = this.parse(line)
      if (event) yield event
    }
  }

  *eventsOf<Type extends LoggedEvent['type']>(type: Type, name?: string, to = this.end): Generator<EventOf<Type>> {
    for (const { event } of this.find(type, name, to)) yield event
  }

  lastEvent<Type extends LoggedEvent['type']>(type: Type): EventOf<Type> | undefined {
    return this.findLast(type)?.event
  }

  /** The numbers of the damaged lines among those that have been read. */
  damagedLines(): number[] {
    if (this.damagedOffsets.size === 0) return []
    const numbers: number[] = []
    let number = 0
    for (const { offset } of readLines(this.path)) {
      number++
      if (this.damagedOffsets.has(offset)) numbers.push(number)
    }
    return numbers
  }

  private *find<Type extends LoggedEvent['type']>(type: Type, name: string | undefined, to: number) {
    const span = this.outline.spans.get(keyOf({ type, name }))
    if (!span) return
    for (const line of readLines(this.path, span.first, to)) {
      const event = isKind(kindOfLine(line.bytes), { type, name }) ? this.parse(line) : undefined
      if (isOfType(event, type)) yield { event, offset: line.offset }
      if (line.offset >= span.last) return
    }
  }

  private findLast<Type extends LoggedEvent['type']>(type: Type) {
    const offset = this.outline.spans.get(type)?.last
    if (offset === undefined) return undefined
    const event = this.parse({ bytes: lineAt(this.path, offset), offset })
    if (isOfType(event, type)) return { event, offset }
    let earlier: { event: EventOf<Type>; offset: number } | undefined
    for (const found of this.find(type, undefined, offset)) earlier = found
    return earlier
  }

  private parse({ bytes, offset }: Line): LoggedEvent | undefined {
    const event = parseEvent(bytes)
    if (!event && bytes.toString().trim() !== '') this.damagedOffsets.add(offset)
    // The settings that a damaged line replaced may be wider, so they must not come back into force.
    return event?.type === 'settings' && offset < this.outline.settingsLostAt ? undefined : event
  }
}

export function isOfType<Type extends LoggedEvent['type']>(
  event: LoggedEvent | undefined,
  type: Type,
): event is EventOf<Type> {
  return event?.type === type
}
