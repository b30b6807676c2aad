import { type LoggedEvent, textOf } from '@tackle/host'
import { openSessionStore, type StoredLog } from '@tackle/host/internal'
import { deleteSession, type SessionQuery, searchSessions } from '@tackle/runtime'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { markdownSections } from '../markdown-export.ts'
import { print, printJson, printWarning, report, table, writeOut } from '../output.ts'
import { describeEvent, describeUsage } from '../progress.ts'

const SHOWN_RESULT_LINES = 3

export async function list(flags: Flags & SessionQuery & { search?: string }): Promise<number> {
  const { search: text, since, until } = flags
  const sessions = []
  for await (const found of searchSessions(openSessionStore(flags), { text, since, until })) sessions.push(found)
  const rows = sessions.flatMap(({ id, updatedAt, parentId, title, problem, match }) => {
    const row = [id, localTime(updatedAt), problem ?? `${parentId ? '(subagent) ' : ''}${title}`]
    return match === undefined ? [row] : [row, ['', '', `  ${match}`]]
  })
  if (flags.json) printJson(sessions)
  else if (sessions.length === 0)
    report(text || since || until ? 'No session fits.' : 'This folder has no sessions yet.')
  else print(table(rows))
  return EXIT.done
}

export function show(flags: Flags, id: string): Promise<number> {
  const log = openSessionStore(flags).log(id)
  return flags.json
    ? printLog(log, recordsOf(log), (record) => printJson(record, 0))
    : printLog(log, linesOf(log), print)
}

export function fork(flags: Flags & { turn?: number }, id: string): number {
  const copy = openSessionStore(flags).fork(id, flags.turn)
  if (flags.json) printJson({ id: copy })
  else print(copy)
  return EXIT.done
}

export function exportMarkdown(flags: Flags, id: string): Promise<number> {
  const log = openSessionStore(flags).log(id)
  return printLog(log, markdownSections(log), print)
}

export function rename(flags: Flags, id: string, title: string): number {
  openSessionStore(flags).rename(id, title)
  report(`Renamed ${id}.`)
  return EXIT.done
}

export function remove(flags: Flags, ids: string[]): number {
  const store = openSessionStore(flags)
  for (const id of ids) {
    deleteSession(store, id)
    report(`Deleted ${id}.`)
  }
  return EXIT.done
}

/** Prints at the pace of the reader, so that a log of any size takes little memory. */
async function printLog<Part>(log: StoredLog, parts: Iterable<Part>, write: (part: Part) => void): Promise<number> {
  for (const part of parts) {
    write(part)
    if (process.stdout.writableNeedDrain) await new Promise((resolve) => writeOut('', resolve))
  }
  const damaged = log.damagedLines()
  if (damaged.length > 0) printWarning(`Damaged lines were skipped: ${damaged.join(', ')}`)
  return EXIT.done
}

function* recordsOf(log: StoredLog): Generator<object> {
  yield log.header
  yield* log.events()
}

function* linesOf(log: StoredLog): Generator<string> {
  const { id, cwd, createdAt } = log.header
  yield `Session ${id} in ${cwd}, begun ${localTime(createdAt)}`
  let turn = 0
  for (const event of log.events()) {
    const line = event.type === 'turn_start' ? `\n[turn ${++turn}${event.retry ? ', a retry' : ''}]` : lineOf(event)
    if (line) yield line
  }
}

function lineOf(event: LoggedEvent): string | undefined {
  if (event.type === 'user') return `User: ${textOf(event.content)}`
  if (event.type === 'context') return `[model ${event.model}, ${event.tools.length} tools]`
  if (event.type !== 'turn_end') return describeEvent(event, SHOWN_RESULT_LINES)
  return `${event.error ?? event.text}\n[${event.outcome}: ${describeUsage(event.usage)}]`
}

function localTime(iso: string): string {
  const date = new Date(iso)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ')
}
