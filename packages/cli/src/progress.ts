import { type LoggedEvent, type SessionEvent, textOf, type Usage } from '@tackle/host'
import { formatCost, isObject, tryParseJson } from '@tackle/plumbing'
import { describeMark, markOf } from '@tackle/runtime/marks'
import { oneLine } from './output.ts'

export function describeCall({ name, title, args }: LoggedEvent & { type: 'call' }): string {
  const shown = title ?? JSON.stringify(args ?? {})
  return oneLine(shown === '{}' ? name : `${name} ${shown}`)
}

export function describeUsage({ input, output, cached, cost }: Usage): string {
  return `${input} tokens in (${cached} cached), ${output} out, ${cost === undefined ? 'cost unknown' : formatCost(cost)}`
}

/** An event as plain lines for a person who follows a run, or nothing. `resultLines` of each result are shown. */
export function describeEvent(event: SessionEvent, resultLines: number): string | undefined {
  const mark = markOf(event)
  if (mark) return describeMark(mark)
  switch (event.type) {
    case 'assistant':
      if (event.stopped) return `${textOf(event.content).trim()}\n[stopped]`
      return (event.content.some(({ type }) => type === 'tool_call') && textOf(event.content).trim()) || undefined
    case 'call':
      return `${event.parentId ? '  ' : ''}> ${describeCall(event)}`
    case 'result':
      return excerpt(textOf(event.content), event.ok ? resultLines : Math.max(2, resultLines))
    case 'retry':
      return `retrying in ${(event.delayMs / 1000).toFixed(1)} s: ${event.reason}`
    case 'history':
      return `history shortened: ${event.reason}`
    case 'warning':
      return `warning: ${event.text}`
    default:
      return undefined
  }
}

function excerpt(text: string, count: number): string | undefined {
  if (count === 0) return undefined
  const value = tryParseJson(text)
  // JSON comes as one long line, which is easier to read a key at a time.
  const lines = isObject(value)
    ? Object.entries(value).map(([key, item]) => `${key}: ${JSON.stringify(item)}`)
    : text.trimEnd().split('\n')
  const more = lines.length > count ? [`… ${lines.length - count} more lines`] : []
  const cut = (line: string) => (line.length > 200 ? `${line.slice(0, 199).toWellFormed()}…` : line)
  return [...lines.slice(0, count), ...more].map((line) => `    ${cut(line)}`).join('\n')
}
