import { textOf } from '@tackle/host'
import { openSessionStore, type StoredSession } from '@tackle/host/internal'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { sessionToMarkdown } from '../markdown-export.ts'
import { print, printJson, printWarning, report, table } from '../output.ts'
import { describeEvent, describeUsage } from '../progress.ts'

const SHOWN_RESULT_LINES = 3

export function list(flags: Flags): number {
  const sessions = [...openSessionStore(flags).list()]
  const rows = sessions.map(({ id, updatedAt, parentId, title, problem }) => {
    return [id, localTime(updatedAt), problem ?? `${parentId ? '(subagent) ' : ''}${title}`]
  })
  if (flags.json) printJson(sessions)
  else if (sessions.length === 0) report('This folder has no sessions yet.')
  else print(table(rows))
  return EXIT.done
}

export function show(flags: Flags, id: string): number {
  const { header, events } = read(flags, id)
  if (flags.json) {
    for (const record of [header, ...events]) printJson(record, 0)
    return EXIT.done
  }
  const lines = events.map((event) => {
    if (event.type === 'user') return `\nUser: ${textOf(event.content)}`
    if (event.type === 'context') return `[model ${event.model}, ${event.tools.length} tools]`
    if (event.type !== 'turn_end') return describeEvent(event, SHOWN_RESULT_LINES)
    return `${event.error ?? event.text}\n[${event.outcome}: ${describeUsage(event.usage)}]`
  })
  print(
    [`Session ${header.id} in ${header.cwd}, begun ${localTime(header.createdAt)}`, ...lines]
      .filter(Boolean)
      .join('\n'),
  )
  return EXIT.done
}

export function fork(flags: Flags, id: string): number {
  const copy = openSessionStore(flags).fork(id)
  if (flags.json) printJson({ id: copy })
  else print(copy)
  return EXIT.done
}

export function exportMarkdown(flags: Flags, id: string): number {
  print(sessionToMarkdown(read(flags, id)))
  return EXIT.done
}

export function remove(flags: Flags, ids: string[]): number {
  const store = openSessionStore(flags)
  for (const id of ids) {
    store.delete(id)
    report(`Deleted ${id}.`)
  }
  return EXIT.done
}

function read(flags: Flags, id: string): StoredSession {
  const session = openSessionStore(flags).read(id)
  if (session.damagedLines.length > 0) printWarning(`Damaged lines were skipped: ${session.damagedLines.join(', ')}`)
  return session
}

function localTime(iso: string): string {
  const date = new Date(iso)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ')
}
