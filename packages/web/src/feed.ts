import type { LoggedEvent, SessionEvent } from '@tackle/host'
import { LiveState } from './live-state.ts'
import type { Status, StreamLine } from './protocol.ts'

export interface Watcher {
  /** The `seq` of the last logged event that it has. */
  after: number
  send(line: StreamLine): void
}

/** Gives each page that watches a session what it lacks, once and in order. */
export class Feed {
  private readonly watchers = new Set<Watcher>()
  private readonly live = new LiveState()
  private lastStatus = ''

  get isWatched(): boolean {
    return this.watchers.size > 0
  }

  add(watcher: Watcher, logged: readonly LoggedEvent[], status: Status): void {
    catchUp(watcher, logged)
    for (const event of this.live.replay()) watcher.send(event)
    watcher.send(status)
    this.watchers.add(watcher)
  }

  remove(watcher: Watcher): void {
    this.watchers.delete(watcher)
  }

  /** For a session that has just been opened: another program may have added to it. */
  catchUp(logged: readonly LoggedEvent[]): void {
    for (const watcher of this.watchers) catchUp(watcher, logged)
  }

  publish(event: SessionEvent): void {
    this.live.apply(event)
    for (const watcher of this.watchers) deliver(watcher, event)
  }

  publishStatus(status: Status): void {
    const json = JSON.stringify(status)
    if (json !== this.lastStatus) for (const watcher of this.watchers) watcher.send(status)
    this.lastStatus = json
  }
}

function catchUp(watcher: Watcher, logged: readonly LoggedEvent[]): void {
  for (const event of logged) if (event.seq > watcher.after) deliver(watcher, event)
}

function deliver(watcher: Watcher, event: SessionEvent): void {
  if ('seq' in event) watcher.after = event.seq
  watcher.send(event)
}
