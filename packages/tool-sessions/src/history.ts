import { type LoggedEvent, textOf } from '@tackle/host'
import { clip } from '@tackle/text'
import * as z from 'zod'

const Entry = z.object({ role: z.enum(['user', 'assistant']), text: z.string(), tools: z.array(z.string()) })

export const History = z.object({
  id: z.string(),
  messages: z.array(Entry),
  earlier: z.number().describe('How many messages come before these.'),
})

type Entry = z.output<typeof Entry>
type History = z.output<typeof History>

interface Page {
  limit: number
  /** Only this many messages from the start of the session are considered. */
  before?: number | undefined
  maxBytes: number
}

/** For the heading of the page, and for that of each message. */
const HEADING_BYTES = 200

/** The last messages that fit the page. */
export function readHistory(id: string, events: Iterable<LoggedEvent>, { limit, before, maxBytes }: Page): History {
  const { entries, total } = lastEntries(events, Math.min(limit, Math.ceil(maxBytes / HEADING_BYTES)), before)
  const messages: Entry[] = []
  let room = maxBytes - HEADING_BYTES
  for (const entry of entries.reverse()) {
    const text = clip(entry.text, { maxBytes: maxBytes / 2 }).text
    room -= HEADING_BYTES + Buffer.byteLength(text + entry.tools.join(', '))
    if (room < 0 && messages.length > 0) break
    messages.unshift({ ...entry, text })
  }
  return { id, messages, earlier: total - messages.length }
}

/** Keeps no more than it gives, since a log may be larger than the memory. */
function lastEntries(events: Iterable<LoggedEvent>, count: number, before = Number.POSITIVE_INFINITY) {
  const entries: Entry[] = []
  let total = 0
  for (const event of events) {
    const entry = entryOf(event)
    if (!entry) continue
    if (entries.push(entry) > count) entries.shift()
    if (++total === before) break
  }
  return { entries, total }
}

/**
 * Only what was said. Arguments, results, previews and reasoning are left out even between sessions with the same
 * settings, since the user may have approved a read for the one and not for the other.
 */
function entryOf(event: LoggedEvent): Entry | undefined {
  if (event.type !== 'user' && event.type !== 'assistant') return undefined
  const tools = event.content.flatMap((part) => (part.type === 'tool_call' ? part.name : []))
  return { role: event.type, text: textOf(event.content), tools }
}

export function renderHistory({ id, messages, earlier }: History): string {
  if (messages.length === 0) return `The session ${id} has no messages.`
  const blocks = messages.map(({ role, text, tools }) =>
    [`${role}:`, text, tools.length > 0 && `[called ${tools.join(', ')}]`].filter(Boolean).join(' '),
  )
  return [...(earlier > 0 ? [`[${earlier} earlier: pass before=${earlier}]`] : []), ...blocks].join('\n\n')
}
