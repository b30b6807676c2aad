import { createHash, randomUUID } from 'node:crypto'
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs'
import { join } from 'node:path'
import { codeOf, isObject, messageOf, tryParseJson } from '@tackle/plumbing'
import { ConfigError } from '../errors.ts'
import { textOf } from '../messages.ts'
import { isContentList } from '../tools/results.ts'
import { FORMAT_VERSION, type LoggedEvent, type SessionHeader } from './events.ts'
import { lockSession } from './lock.ts'
import { LOG_NAME, LogFile } from './log-file.ts'
import { parseHeader, parseLog } from './parse.ts'
import { Session } from './session.ts'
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

/** The stored sessions of one working folder. Listing and reading never write. */
export class SessionStore {
  private readonly cwd: string
  private readonly root: string

  /** @internal `cwd` is a real path. */
  constructor(home: string, cwd: string) {
    this.cwd = cwd
    this.root = join(home, 'sessions', createHash('sha256').update(cwd).digest('hex').slice(0, 16))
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
    const path = join(this.folderOf(id), LOG_NAME)
    const { header, events, damagedLines } = parseLog(readFileSync(path), path)
    return { header, events, damagedLines }
  }

  /** Copies a session's conversation and settings to a new session, up to the end of `turn`, and returns its id. */
  fork(id: string, turn?: number): string {
    const source = this.read(id)
    const events = turn === undefined ? source.events : throughTurn(source.events, turn)
    const { header, folder } = this.allocate(source.header.parentId)
    LogFile.create(folder, header, events.map((event) => `${JSON.stringify(event)}\n`).join('')).close()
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
    const { file, log } = LogFile.open(folder)
    const session = new Session({ header: log.header, events: log.events, folder, file, secrets: () => [] })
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

function throughTurn(events: LoggedEvent[], turn: number): LoggedEvent[] {
  const starts = events.flatMap(({ type }, index) => (type === 'turn_start' ? [index] : []))
  const start = starts[turn - 1]
  if (start === undefined) throw new ConfigError(`there is no turn ${turn}: the session has ${starts.length}.`)
  const end = events.findIndex(({ type }, index) => type === 'turn_end' && index > start)
  return end < 0 ? events : events.slice(0, end + 1)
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
  const text = isObject(event) && isContentList(event.content) ? textOf(event.content) : String(opening() ?? '')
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
