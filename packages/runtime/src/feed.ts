import type { LoggedEvent, Session } from '@tackle/host'
import type { ChatEvent, Output, Status } from './events.ts'
import { LiveState } from './live-state.ts'

interface Watcher {
  /** The `seq` of the last logged event that it has. */
  after: number
  send(event: ChatEvent): void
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

  add(watcher: Watcher, logged: Iterable<LoggedEvent>, status: Status): void {
    catchUp(watcher, logged)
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

function deliver(watcher: Watcher, event: ChatEvent): void {
  if ('seq' in event) watcher.after = event.seq
  watcher.send(event)
}
