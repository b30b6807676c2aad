import { type LoggedEvent, textOf } from '@tackle/host'
import type { StoredLog } from '@tackle/host/internal'
import { fenced } from '@tackle/runtime/fenced'
import { describeMark, markOf } from '@tackle/runtime/marks'

/** One section at a time, since a long session does not fit in a string. */
export function* markdownSections(log: StoredLog): Generator<string> {
  const { id, createdAt, cwd } = log.header
  yield `# Session ${id}\n\nBegun ${createdAt} in ${cwd}`
  const args = new Map<string, unknown>()
  for (const event of log.events()) {
    if (event.type === 'call') args.set(event.id, event.args)
    const text = section(event, args)
    if (event.type === 'result') args.delete(event.id)
    if (text) yield `\n${text}`
  }
}

function section(event: LoggedEvent, args: Map<string, unknown>): string | undefined {
  const mark = markOf(event)
  if (mark) return `*${describeMark(mark)}*`
  switch (event.type) {
    case 'user':
      return `## User\n\n${textOf(event.content)}`
    case 'assistant':
      return textOf(event.content).trim() && `## Assistant\n\n${textOf(event.content)}`
    case 'result': {
      const given = fenced(JSON.stringify(args.get(event.id) ?? {}, null, 2), 'json')
      return `### Tool: ${event.name}${event.ok ? '' : ' (failed)'}\n\n${given}\n\n${fenced(textOf(event.content), 'text')}`
    }
    case 'history':
      return `*The history was shortened here: ${event.reason}*`
    case 'turn_end':
      return event.outcome === 'done' ? undefined : `*The turn ended as ${event.outcome}.* ${event.error ?? ''}`.trim()
    default:
      return undefined
  }
}

/** The fence is longer than any run of backticks inside, so that the text stays text. */
