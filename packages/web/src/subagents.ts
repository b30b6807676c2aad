// Which sessions a session's calls ran. The page imports this too.

import type { LoggedEvent } from '@tackle/host'

const RECORD = 'sessions/subagent'

/** The logs of sessions, by id. */
export type Logs = Record<string, readonly LoggedEvent[]>

/** The id of the session that each call ran, by the call's id. */
export function subagentsOf(events: readonly LoggedEvent[]): Map<string, string> {
  const found = new Map<string, string>()
  for (const event of events) {
    if (event.type === 'plugin' && event.plugin === RECORD) {
      const { callId, id } = Object.fromEntries(Object.entries(event.data ?? {}))
      found.set(String(callId), String(id))
    } else if (event.type === 'result' && /^sessions_(spawn|send)$/.test(event.name) && !found.has(event.id)) {
      // An older log has no record, and names the session only in its answer.
      const [part] = event.content
      const id = part?.type === 'text' && /\[session ([\w-]+)\]$/.exec(part.text)?.[1]
      if (id) found.set(event.id, id)
    }
  }
  return found
}

/** The logs of a session's subagents at every depth. `read` gives nothing for one that is gone. */
export function collectLogs(id: string, read: (id: string) => readonly LoggedEvent[] | undefined): Logs {
  const ids = new Set([id])
  const logs: Logs = {}
  for (const next of ids) {
    const events = read(next)
    if (events && next !== id) logs[next] = events
    for (const child of subagentsOf(events ?? []).values()) ids.add(child)
  }
  return logs
}
