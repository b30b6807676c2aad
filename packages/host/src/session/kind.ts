import type { LoggedEvent } from './events.ts'
import { parseEvent } from './parse.ts'

const HEAD_BYTES = 200
const HEAD = /^\{"seq":\d+,"time":\d+,"type":"(\w+)",(?:"plugin":"([\w@/.-]+)"|"id":"[^"\\]*","name":"([\w.-]+)")?/
const NAMED_TYPES = new Set(['plugin', 'call', 'result'])

/** What events are looked up by. `name` is the tool of a call or a result, or the plugin of a record. */
export interface Kind {
  type: string
  name?: string | undefined
}

export function kindOf(event: LoggedEvent): Kind {
  if (event.type === 'plugin') return { type: event.type, name: event.plugin }
  return { type: event.type, name: event.type === 'call' || event.type === 'result' ? event.name : undefined }
}

/** The kind of a line. One that starts the way tackle writes it is not parsed, and may yet prove damaged. */
export function kindOfLine(line: Buffer): Kind | undefined {
  const [, type, plugin, tool] = HEAD.exec(line.toString('latin1', 0, HEAD_BYTES)) ?? []
  const name = plugin ?? tool
  if (type && NAMED_TYPES.has(type) === (name !== undefined)) return { type, name }
  const event = parseEvent(line)
  return event && kindOf(event)
}

export function isKind(kind: Kind | undefined, { type, name }: Kind): boolean {
  return kind?.type === type && (name === undefined || kind.name === name)
}
