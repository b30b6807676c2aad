import { randomUUID } from 'node:crypto'
import { closeSync, existsSync, openSync, readdirSync, readSync, rmSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, isObject, messageOf, storeKey, tryParseJson } from '@tackle/plumbing'
import { ConfigError } from '../errors.ts'
import { isContentList } from '../tools/results.ts'
import { FORMAT_VERSION, type LoggedEvent, type SessionGlance, type SessionHeader } from './events.ts'
import { lockSession } from './lock.ts'
import { LogFile } from './log-file.ts'
import { parseHeader } from './parse.ts'
import { Session } from './session.ts'
import { LOG_NAME, StoredLog } from './stored-log.ts'
import { readTitle, writeTitle } from './title.ts'

/** A line of a list of sessions. */
export interface SessionSummary {
  id: string
  /** The name that the user gave it, or else the start of the first message. */
  title: string
  createdAt?: string | undefined
  updatedAt: string
  parentId?: string | undefined
  /** Why the session cannot be opened, if it cannot. */
  problem?: string
}

/** A session as read from its log. */
export interface StoredSession {
  header: SessionHeader
  events: LoggedEvent[]
  /** The numbers of the lines that could not be read. */
  damagedLines: number[]
}

/** Enough for the header, the settings and the start of the first message, which come before the system text. */
const SUMMARY_BYTES = 16 * 1024
const TITLE_LENGTH = 80

/** The stored sessions of one working folder. Listing and reading never change a log. */
export class SessionStore {
  private readonly cwd: string
  private readonly root: string

  /** @internal `cwd` is a real path. */
  constructor(home: string, cwd: string) {
    this.cwd = cwd
    this.root = join(home, 'sessions', storeKey(cwd))
  }

  /** Newest first, reading only the start of each log, and only as far as the caller iterates. */
  *list(): Generator<SessionSummary> {
    const logs = this.ids().flatMap((id) => {
      const stats = statSync(join(this.root, id, LOG_NAME), { throwIfNoEntry: false })
      return stats ? [{ id, updated: stats.mtimeMs }] : []
    })
    logs.sort((a, b) => b.updated - a.updated || b.id.localeCompare(a.id))
    for (const { id, updated } of logs) {
      const summary = summarise(join(this.root, id, LOG_NAME))
      const title = readTitle(join(this.root, id)) ?? summary.title
      yield { id, updatedAt: new Date(updated).toISOString(), ...summary, title }
    }
  }

  /** The id of the session last written to, subagents' aside. */
  latest(): string | undefined {
    for (const { id, parentId } of this.list()) if (!parentId) return id
    return undefined
  }

  /** Reads a session. Here and below, an id may be cut to any start or end that is unique. */
  read(id: string): StoredSession {
    const log = this.log(id)
    return { header: log.header, events: [...log.events()], damagedLines: log.damagedLines() }
  }

  /** A session's header, its latest event of each type, and its events one by one. Unlike `read`, it suits any size. */
  peek(id: string): SessionGlance & { events(): Iterable<LoggedEvent> } {
    return this.log(id)
  }

  /** @internal For a part of a log, or one event at a time: it holds no event in memory. */
  log(id: string): StoredLog {
    return new StoredLog(this.folderOf(id))
  }

  /** Copies a session's conversation and settings to a new session, up to the end of `turn`, and returns its id. */
  fork(id: string, turn?: number): string {
    const source = this.log(id)
    if (turn !== undefined && !(Number.isInteger(turn) && turn >= 1 && turn <= source.turns)) {
      throw new ConfigError(`there is no turn ${turn}: the session has ${source.turns}.`)
    }
    const { header, folder } = this.allocate(source.header.parentId)
    LogFile.create(folder, header, eventsToFork(source, turn)).close()
    return header.id
  }

  /** Gives a session a name for lists. It may be in use meanwhile. */
  rename(id: string, title: string): void {
    writeTitle(this.folderOf(id), title)
  }

  /** @internal Adds to the log of a session that is not in use. It keeps its place among the latest. */
  async amend(id: string, work: (session: Session) => void): Promise<void> {
    const folder = this.folderOf(id)
    const { atime, mtime } = statSync(join(folder, LOG_NAME))
    const { file, stored } = LogFile.open(folder)
    const session = new Session({ header: stored.header, stored, folder, file, secrets: () => [] })
    try {
      work(session)
      utimesSync(join(folder, LOG_NAME), atime, mtime)
    } finally {
      await session.close()
    }
  }

  /** Deletes a session with all that plugins stored for it, unless it is in use. */
  delete(id: string): void {
    const folder = this.folderOf(id)
    lockSession(folder)
    rmSync(folder, { recursive: true })
  }

  /** @internal */
  allocate(parentId?: string): { header: SessionHeader; folder: string } {
    const createdAt = new Date().toISOString()
    const id = `${createdAt.slice(0, 10).replaceAll('-', '')}-${randomUUID().slice(0, 8)}`
    const header: SessionHeader = { type: 'session', version: FORMAT_VERSION, id, cwd: this.cwd, createdAt, parentId }
    return { header, folder: join(this.root, id) }
  }

  /** @internal */
  folderOf(id: string): string {
    if (/^[\w-]+$/.test(id) && existsSync(join(this.root, id, LOG_NAME))) return join(this.root, id)
    const matches = id === '' ? [] : this.ids().filter((other) => other.startsWith(id) || other.endsWith(id))
    const [match] = matches
    if (match && matches.length === 1) return join(this.root, match)
    const problem = match ? `"${id}" fits ${matches.length} sessions` : `there is no session "${id}"`
    throw new ConfigError(`${problem} of ${this.cwd}. List the sessions and give one's whole id.`)
  }

  private ids(): string[] {
    try {
      return readdirSync(this.root, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return []
      throw error
    }
  }
}

function* eventsToFork(source: StoredLog, lastTurn = Number.POSITIVE_INFINITY): Generator<LoggedEvent> {
  let started = 0
  let seq = 0
  for (const event of source.events()) {
    yield event
    seq = event.seq
    if (event.type === 'turn_start') started++
    if (event.type === 'turn_end' && started >= lastTurn) break
  }
  // Damaged lines are not copied, so the copy would not know of the doubt.
  if (source.isPlanLost) yield { seq: seq + 1, time: Date.now(), type: 'plan', active: true }
}

function summarise(path: string): Omit<SessionSummary, 'id' | 'updatedAt'> {
  try {
    const [first = '', ...lines] = readStart(path).split('\n')
    const title = titleOf(lines.find((line) => line.includes('"type":"user"')) ?? '')
    const { createdAt, parentId } = parseHeader(first, path)
    return { title, createdAt, parentId }
  } catch (error) {
    return { title: '', problem: messageOf(error) }
  }
}

function titleOf(line: string): string {
  const event = tryParseJson(line)
  // A long message is cut off by the end of what was read, so its line is not JSON.
  const opening = () => tryParseJson(`"${/"text":"((?:[^"\\]|\\u....|\\[^u]){0,200})/.exec(line)?.[1] ?? ''}"`)
  const parts = isObject(event) && isContentList(event.content) ? event.content : []
  // What was typed comes first, and attached files after it.
  const text = parts.find((part) => part.type === 'text')?.text ?? String(opening() ?? '')
  return [...text.slice(0, 200).replace(/\s+/g, ' ').trim()].slice(0, TITLE_LENGTH).join('').toWellFormed()
}

function readStart(path: string): string {
  const descriptor = openSync(path, 'r')
  try {
    const buffer = Buffer.allocUnsafe(SUMMARY_BYTES)
    return buffer.toString('utf8', 0, readSync(descriptor, buffer))
  } finally {
    closeSync(descriptor)
  }
}
