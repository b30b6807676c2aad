import { type LoggedEvent, textOf } from '@tackle/host'
import type { StoredSession } from '@tackle/host/internal'

export function sessionToMarkdown({ header, events }: StoredSession): string {
  const heading = `# Session ${header.id}\n\nBegun ${header.createdAt} in ${header.cwd}`
  const args = new Map(events.flatMap((event) => (event.type === 'call' ? [[event.id, event.args]] : [])))
  return [heading, ...events.map((event) => section(event, args))].filter(Boolean).join('\n\n')
}

function section(event: LoggedEvent, args: Map<string, unknown>): string | undefined {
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
function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`
}
