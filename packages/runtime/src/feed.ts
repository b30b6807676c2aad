import type { LoggedEvent, Session } from '@tackle/host'
import type { ChatEvent, Output, Status } from './events.ts'
import { LiveState } from './live-state.ts'

export interface Watcher {
  /** The `seq` of the last logged event that it has. */
  after: number
  send(event: ChatEvent): void
  /** For one that reads at its own pace: takes the events logged so far, which are read as it iterates. */
  sendBacklog?: ((events: Generator<LoggedEvent>) => void) | undefined
}

/** A session's events, and some of them that reach to its end. Neither is read unless it is iterated. */
interface Logged {
  events: Iterable<LoggedEvent>
  recent: Iterable<LoggedEvent>
}

/** Gives each watcher of a chat what it lacks, once and in order. */
export class Feed {
  private readonly watchers = new Set<Watcher>()
  private readonly live = new LiveState()
  private lastStatus = ''
  /** A chat may begin with a command, before anyone knows its id. */
  private unseenOutput: Output | undefined

  get isWatched(): boolean {
    return this.watchers.size > 0
  }

  add(watcher: Watcher, { events, recent }: Logged, status: Status): void {
    if (watcher.sendBacklog) {
      const { after } = watcher
      for (const { seq } of recent) watcher.after = Math.max(watcher.after, seq)
      watcher.sendBacklog(between(events, after, watcher.after))
    } else catchUp(watcher, events)
    for (const event of this.live.replay()) watcher.send(event)
    if (this.unseenOutput) watcher.send(this.unseenOutput)
    this.unseenOutput = undefined
    watcher.send(status)
    if (!this.isWatched) this.lastStatus = JSON.stringify(status)
    this.watchers.add(watcher)
  }

  remove(watcher: Watcher): void {
    this.watchers.delete(watcher)
  }

  /** For a session that has just been opened: another program may have added to it. */
  catchUp(session: Session): void {
    for (const watcher of this.watchers) catchUp(watcher, session.eventsAfter(watcher.after))
  }

  publish(event: Exclude<ChatEvent, Status>): void {
    if (event.type === 'output') this.unseenOutput = this.isWatched ? undefined : event
    else if (event.type !== 'command' && event.type !== 'deleted') this.live.apply(event)
    for (const watcher of [...this.watchers]) deliver(watcher, event)
  }

  publishStatus(statusOf: () => Status): void {
    if (!this.isWatched) return
    const status = statusOf()
    const json = JSON.stringify(status)
    if (json === this.lastStatus) return
    this.lastStatus = json
    for (const watcher of [...this.watchers]) watcher.send(status)
  }
}

function catchUp(watcher: Watcher, logged: Iterable<LoggedEvent>): void {
  for (const event of logged) if (event.seq > watcher.after) deliver(watcher, event)
}

function* between(events: Iterable<LoggedEvent>, after: number, last: number): Generator<LoggedEvent> {
  let reached = after
  for (const event of events) {
    if (event.seq <= reached || event.seq > last) continue
    reached = event.seq
    yield event
  }
}

function deliver(watcher: Watcher, event: ChatEvent): void {
  if ('seq' in event) watcher.after = event.seq
  watcher.send(event)
}
