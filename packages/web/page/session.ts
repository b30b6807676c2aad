import type { LoggedEvent } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import { LiveState } from '@tackle/runtime/live-state'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { ChatEvent, Output, Status } from '../src/protocol.ts'
import { ApiError, pauseToReconnect, streamEvents } from './api.ts'

const REDRAW_MS = 30

/** The page's copy of a session, which follows the server's stream. */
export class FollowedSession {
  readonly id: string
  /** A new array after each change. */
  events: readonly LoggedEvent[] = []
  live = new LiveState()
  /** Undefined until the stored events have all come. */
  status: Status | undefined
  /** Of the last command, until something else is entered. */
  output: Output | undefined
  /** When the running step or command began, and when `live.retry` is due. */
  waitsSince = 0
  retriesAt = 0
  isDeleted = false
  isConnected = true
  /** Why the session cannot be shown at all. */
  problem: string | undefined
  private connection = new AbortController()

  constructor(id: string) {
    this.id = id
  }

  last<Type extends LoggedEvent['type']>(type: Type): EventOf<Type> | undefined {
    return this.events.findLast((event): event is EventOf<Type> => event.type === type)
  }

  async connect(onChange: () => void): Promise<void> {
    this.disconnect()
    this.connection = new AbortController()
    const { signal } = this.connection
    while (!signal.aborted) {
      try {
        await this.read(signal, onChange)
      } catch (error) {
        if (error instanceof ApiError) this.problem = error.message
      }
      if (signal.aborted) return
      this.isConnected = false
      onChange()
      if (this.problem) return
      await pauseToReconnect()
    }
  }

  disconnect(): void {
    this.connection.abort()
  }

  private read(signal: AbortSignal, onChange: () => void): Promise<void> {
    // The server replays the running step from its start.
    const live = new LiveState()
    return streamEvents({ id: this.id, after: this.events.at(-1)?.seq ?? 0, signal }, (lines) => {
      this.live = live
      this.isConnected = true
      this.problem = undefined
      this.apply(lines)
      onChange()
    })
  }

  private apply(lines: ChatEvent[]): void {
    const logged = lines.filter((line) => 'seq' in line)
    if (logged.length > 0) this.events = this.events.concat(logged)
    for (const line of lines) {
      if ('seq' in line) this.waitsSince = line.time
      if (line.type === 'retry') this.retriesAt = Date.now() + line.delayMs
      if (line.type === 'status') this.status = line
      else if (line.type === 'output') this.output = line
      else if (line.type === 'deleted') this.isDeleted = true
      else if (line.type === 'command') {
        this.output = undefined
        this.waitsSince = Date.now()
      } else this.live.apply(line)
    }
  }
}

export function useSession(id: string | undefined): FollowedSession | undefined {
  const session = useMemo(() => (id ? new FollowedSession(id) : undefined), [id])
  const [, setVersion] = useState(0)
  useEffect(() => {
    if (!session) return
    let isDue = false
    const redraw = () => {
      if (isDue) return
      isDue = true
      setTimeout(() => {
        isDue = false
        setVersion((version) => version + 1)
        restIfUnseen()
      }, REDRAW_MS)
    }
    // Even WebSockets are limited, to about 200.
    const restIfUnseen = () => {
      if (document.hidden && session.status?.state === 'idle') session.disconnect()
    }
    // Connecting again also brings whatever the terminal has added meanwhile.
    const adjust = () => {
      if (document.hidden) restIfUnseen()
      else if (session.status?.state === 'idle') void session.connect(redraw)
    }
    const mounted = new AbortController()
    for (const type of ['visibilitychange', 'focus']) addEventListener(type, adjust, { signal: mounted.signal })
    void session.connect(redraw)
    return () => {
      mounted.abort()
      session.disconnect()
    }
  }, [session])
  return session
}
