import { type LoggedEvent, textOf } from '@tackle/host'
import { isObject, type JsonObject } from '@tackle/plumbing'

/** One call of the conversation, with its result. */
export interface MadeCall {
  name: string
  args: JsonObject
  result: string
  error: { code: string; message: string } | undefined
}

export function callsIn(events: readonly LoggedEvent[]): MadeCall[] {
  return events.flatMap((event) => {
    if (event.type !== 'result') return []
    const call = events.find((other) => other.type === 'call' && other.id === event.id)
    const args = call?.type === 'call' && isObject(call.args) ? call.args : {}
    return [{ name: event.name, args, result: textOf(event.content), error: event.error }]
  })
}

/** Whether a result says that a search or a command has found nothing. */
export function isEmptyHanded(result: string): boolean {
  return /^No (?:matches|files match)\.|: (?:command not found|No such file or directory)$/m.test(result)
}
