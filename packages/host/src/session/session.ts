import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { messageOf } from '@tackle/plumbing'
import type { Message, Usage } from '../messages.ts'
import { currentScope } from '../plugin-scope.ts'
import type { Dispose } from '../registry.ts'
import { EventList } from './event-list.ts'
import type { EventBody, EventOf, LiveEvent, LoggedEvent, SessionEvent, SessionHeader, TurnResult } from './events.ts'
import { History } from './history.ts'
import { LogFile } from './log-file.ts'
import { scrub } from './scrub.ts'
import type { StoredLog } from './stored-log.ts'

/** A throwaway session that only makes calls may live for weeks, and no request will be derived from its events. */
const MAX_EVENTS_WITHOUT_TURN = 100

interface SessionParts {
  header: SessionHeader
  /** Where the log is kept; none for a throwaway session. */
  folder?: string
  file?: LogFile
  /** The log of a session that is resumed. */
  stored?: StoredLog
  secrets(): readonly string[]
}

/** One conversation: its log, and the state that plugins keep for it. */
export class Session {
  readonly header: SessionHeader
  /** @internal */
  readonly history = new History()
  private readonly parts: SessionParts
  private readonly log: EventList
  private readonly listeners = new Set<(event: SessionEvent) => void>()
  private readonly states = new Map<string, { value: unknown; dispose(): unknown }>()
  private scratch: string | undefined
  private turnCount: number
  private closed = false

  /** @internal */
  constructor(parts: SessionParts) {
    this.parts = parts
    this.header = parts.header
    this.log = new EventList(parts.stored)
    this.turnCount = parts.stored?.turns ?? 0
    if (parts.stored) this.history.restore(parts.stored, this.log.recent)
  }

  /**
   * Every logged event, oldest first. In a resumed session the first use reads the whole log, however large.
   * A throwaway session keeps only the latest until its first turn.
   */
  get events(): readonly LoggedEvent[] {
    return this.log.all
  }

  /** The events that are in memory: those since the session was opened, and at least those since the last `history`. */
  get recentEvents(): readonly LoggedEvent[] {
    return this.log.recent
  }

  /** Every event of a type, oldest first, read as you iterate. `name` picks a tool's calls or results, or a plugin's records. */
  eventsOf<Type extends LoggedEvent['type']>(type: Type, name?: string): Iterable<EventOf<Type>> {
    return this.log.ofKind(type, name)
  }

  /** The events above a `seq`, read as you iterate. */
  eventsAfter(seq: number): Iterable<LoggedEvent> {
    return this.log.after(seq)
  }

  /** The latest event of a type. */
  lastEvent<Type extends LoggedEvent['type']>(type: Type): EventOf<Type> | undefined {
    return this.log.last(type)
  }

  /** The conversation as the next request will have it. */
  get messages(): readonly Message[] {
    return this.history.messages
  }

  /** The tokens used so far. */
  get usage(): Readonly<Usage> {
    return this.history.usage
  }

  /** The number of the running or the last turn, from 1. */
  get turn(): number {
    return this.turnCount
  }

  /** False for a throwaway session, which leaves nothing behind. */
  get isStored(): boolean {
    return this.parts.folder !== undefined
  }

  /** A private folder for plugins' files, deleted with the session. */
  folder(): string {
    if (this.parts.folder === undefined) {
      this.scratch ??= mkdtempSync(join(tmpdir(), 'tackle-'))
      return this.scratch
    }
    this.openFile()
    return this.parts.folder
  }

  /** State that lasts while the session is open, across reloads. Start `key` with the plugin's name. */
  state<T>(key: string, create: () => T, dispose?: (value: T) => unknown): T {
    const known = this.states.get(key)
    if (known) return known.value as T
    if (this.closed) throw new Error(`The session ${this.header.id} is closed.`)
    const value = create()
    this.states.set(key, { value, dispose: () => dispose?.(value) })
    return value
  }

  /** Logs a plugin's own event; `data` must be JSON. */
  record(plugin: string, data: unknown): void {
    this.append({ type: 'plugin', plugin, data })
  }

  /** Calls `listener` with each event from now on, logged or live. One added in `agent/open` ends at a reload. */
  subscribe(listener: (event: SessionEvent) => void): Dispose {
    this.listeners.add(listener)
    const unsubscribe = () => void this.listeners.delete(listener)
    currentScope()?.subscriptions?.push(unsubscribe)
    return unsubscribe
  }

  /** @internal */
  append(body: EventBody): void {
    if (this.closed) throw new Error(`The session ${this.header.id} is closed.`)
    const { value: event, json } = scrub(this.stamp(body), this.parts.secrets())
    this.openFile()?.append(json)
    this.log.add(event)
    const { recent } = this.log
    if (this.turnCount === 0 && !this.isStored && recent.length > MAX_EVENTS_WITHOUT_TURN) recent.shift()
    if (event.type === 'turn_start') this.turnCount++
    if (event.type === 'history') this.parts.file?.updateOutline()
    this.history.apply(event)
    this.deliver(event)
  }

  /** @internal For what the user must hear even when the log cannot be written. */
  announce(body: EventBody): void {
    try {
      this.append(body)
    } catch {
      this.deliver(scrub(this.stamp(body), this.parts.secrets()).value)
    }
  }

  /** @internal */
  endTurn(result: TurnResult): TurnResult {
    this.announce({ type: 'turn_end', ...result })
    return scrub(result, this.parts.secrets()).value
  }

  /** @internal */
  emit(event: LiveEvent): void {
    if (this.listeners.size === 0) return
    this.deliver(event.type === 'delta' ? event : scrub(event, this.parts.secrets()).value)
  }

  /** @internal */
  async close(): Promise<void> {
    if (this.closed) return
    const outcomes = await Promise.allSettled([...this.states.values()].map(async (state) => state.dispose()))
    for (const outcome of outcomes) {
      if (outcome.status === 'fulfilled') continue
      this.announce({ type: 'warning', text: `A plugin failed to clean up: ${messageOf(outcome.reason)}` })
    }
    this.closed = true
    this.states.clear()
    this.listeners.clear()
    this.parts.file?.close()
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true })
  }

  /** Made on first use, so that a chat that was opened and left does not become the latest session. */
  private openFile(): LogFile | undefined {
    if (this.parts.folder !== undefined) this.parts.file ??= LogFile.create(this.parts.folder, this.header)
    return this.parts.file
  }

  private stamp(body: EventBody): LoggedEvent {
    return { seq: (this.log.recent.at(-1)?.seq ?? 0) + 1, time: Date.now(), ...body }
  }

  private deliver(event: SessionEvent): void {
    for (const listener of [...this.listeners]) {
      try {
        listener(event)
      } catch (error) {
        // A front end's fault must not break the pairing of calls and results.
        process.emitWarning(`A session listener failed: ${messageOf(error)}`)
      }
    }
  }
}
