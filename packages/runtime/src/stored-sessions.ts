// Finding and deleting a folder's sessions, for the chats and for `tackle sessions`.

import { createReadStream } from 'node:fs'
import { basename, join } from 'node:path'
import { ConfigError } from '@tackle/host'
import type { SessionStore, SessionSummary } from '@tackle/host/internal'
import { isObject, lockOwner, tryParseJson } from '@tackle/plumbing'

export interface SessionQuery {
  /** Words that must all be in the name or the messages, in any case. */
  text?: string | undefined
  /** Local days as YYYY-MM-DD, both included. A session counts from its first day to its last. */
  since?: string | undefined
  until?: string | undefined
}

export interface FoundSession extends SessionSummary {
  /** The words around the first match in a message. */
  match?: string | undefined
}

const DAY = /^\d{4}-\d\d-\d\d$/
const MESSAGE_LINE = /"type":"(?:user|assistant)"/
/** An event's type comes after its `seq` and its `time`. */
const TYPE_WITHIN = 100
const EXCERPT = { before: 30, after: 70 }

/** Newest first. A log is read a line at a time, and only until every word is found. */
export async function* searchSessions(store: SessionStore, query: SessionQuery): AsyncGenerator<FoundSession> {
  const from = query.since === undefined ? -Infinity : localTime(query.since, '00:00:00.000')
  const to = query.until === undefined ? Infinity : localTime(query.until, '23:59:59.999')
  const words = (query.text ?? '').toLowerCase().split(/\s+/).filter(Boolean)
  for (const session of store.list()) {
    if (Date.parse(session.updatedAt) < from) return
    if (Date.parse(session.createdAt ?? session.updatedAt) > to) continue
    const missing = words.filter((word) => !session.title.toLowerCase().includes(word))
    if (missing.length === 0) yield session
    else if (!session.problem) {
      const match = await findWords(join(store.folderOf(session.id), 'log.jsonl'), missing)
      if (match !== undefined) yield { ...session, match }
    }
  }
}

/** Deletes a session with those of its subagents, which nothing else can reach. */
export function deleteSession(store: SessionStore, partOfId: string): void {
  const sessions = [...store.list()]
  const family = new Set([basename(store.folderOf(partOfId))])
  for (const id of family) {
    for (const other of sessions) if (other.parentId === id) family.add(other.id)
  }
  const [, ...subagents] = family
  store.delete(partOfId)
  // A fork of the parent may be using a subagent's session.
  for (const id of subagents) if (!lockOwner(store.folderOf(id))) store.delete(id)
}

function localTime(day: string, time: string): number {
  const date = new Date(`${day}T${time}`)
  if (DAY.test(day) && date.getDate() === Number(day.slice(-2))) return date.getTime()
  throw new ConfigError(`"${day}" is not a day. Write it as YYYY-MM-DD, such as 2026-03-31.`)
}

async function findWords(log: string, words: string[]): Promise<string | undefined> {
  const { createInterface } = await import('node:readline')
  const missing = new Set(words)
  const input = createReadStream(log)
  let match: string | undefined
  try {
    for await (const line of createInterface({ input })) {
      const text = MESSAGE_LINE.test(line.slice(0, TYPE_WITHIN)) ? messageIn(line) : ''
      const lower = text.toLowerCase()
      for (const word of missing) {
        const at = lower.indexOf(word)
        if (at < 0) continue
        match ??= excerpt(text, at)
        missing.delete(word)
      }
      if (missing.size === 0) return match
    }
    return undefined
  } finally {
    input.destroy()
  }
}

function messageIn(line: string): string {
  const event = tryParseJson(line)
  const parts: unknown[] = isObject(event) && Array.isArray(event.content) ? event.content : []
  return parts.flatMap((part) => (isObject(part) && part.type === 'text' ? String(part.text) : [])).join('\n')
}

function excerpt(text: string, at: number): string {
  const [start, end] = [Math.max(0, at - EXCERPT.before), at + EXCERPT.after]
  const words = text.slice(start, end).replace(/\s+/g, ' ').trim().toWellFormed()
  return `${start > 0 ? '…' : ''}${words}${end < text.length ? '…' : ''}`
}
