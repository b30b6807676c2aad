import { isDeepStrictEqual } from 'node:util'
import type { Session, ToolInfo } from '@tackle/host'
import { routesFor } from './examples.ts'
import { NOT_DONE, NOT_FOUND, NOT_TOLD } from './follow-through.ts'
import { callsIn, type MadeCall } from './made-calls.ts'
import { isChinese, lastRequest, needsLooking } from './request.ts'
import { editsTruly } from './steer-edit.ts'
import { globsTruly, pathTest } from './steer-path.ts'

const CALL = '<tool_call>'
const NAMING = /^\s*<tool_call>\[\{"name": "([^"]*"?)/
const MADE_UP = /^\s*<(?:tool_r|notice)/
/** It says that it has looked, and not what it saw; or that it cannot speak Chinese. */
const EVASIVE = /^\s*(?:I (?:checked|showed|searched|looked|read|printed|listed)\b|对不起|抱歉)/

/** What the next reply may be. */
interface Choice {
  /** How it has to start. */
  opening?: string
  /** The tools that it may call. Default: all that are shown. */
  tools?: string[]
}

/** Keeps a model, token by token, from the mistakes that it does not get out of once it has made them. */
export function steering(session: Session, shown: readonly ToolInfo[]): (reply: string) => boolean {
  const { request, events } = lastRequest(session)
  const made = callsIn(events)
  const latest = events.findLast(({ type }) => type === 'notice' || type === 'assistant')
  const { opening = '', tools = shown.map(({ name }) => name) } = session.lastEvent('result')
    ? choiceAfter(made, latest?.type === 'notice' ? latest.text : '', shown, request)
    : firstChoice(shown, request)
  const namesRealPath = pathTest(session.header.cwd, request)
  return (reply) => {
    // With no limit, white space would be a way to put off the opening for ever.
    const start = reply.replace(/^\s{0,2}/, '')
    if (!opening.startsWith(start.slice(0, opening.length)) || (tools.length === 0 && start.startsWith('<')))
      return false
    const named = NAMING.exec(reply)?.[1]
    if (named !== undefined && !tools.some((name) => `${name}"`.startsWith(named))) return false
    if (MADE_UP.test(reply) || EVASIVE.test(reply)) return false
    return namesRealPath(reply) && globsTruly(reply, request) && editsTruly(reply, made, request)
  }
}

/** It starts as a fitting example does. The shell can do any job, and a tool with no such examples may fit any. */
function firstChoice(shown: readonly ToolInfo[], request: string): Choice {
  const starts = routesFor(shown, request).map(([first]) => first)
  const mayStart = ({ tool, name }: ToolInfo) =>
    starts.length === 0 || starts.includes(name) || name === 'bash' || !tool.short?.examples?.some(({ when }) => when)
  const tools = shown.filter(mayStart).map(({ name }) => name)
  return { tools, opening: tools.length > 0 && needsLooking(request, starts.length > 0) ? CALL : '' }
}

function choiceAfter(made: readonly MadeCall[], notice: string, shown: readonly ToolInfo[], request: string): Choice {
  const [last, before] = made.toReversed()
  const names = shown.map(({ name }) => name)
  const others = names.filter((name) => name !== last?.name)
  if (notice.startsWith(NOT_DONE)) return { opening: CALL, tools: changersFor(shown, made, request) }
  if (notice.startsWith(NOT_FOUND)) return { opening: CALL, tools: last?.name === 'read_file' ? others : names }
  if (notice.startsWith(NOT_TOLD)) return { opening: isChinese(request) ? '结果是' : 'The answer is' }
  if (last && isDeepStrictEqual([last.name, last.args], [before?.name, before?.args])) return { tools: [] }
  if (last?.error?.code !== 'failed') return {}
  const hasWrittenBlind = !before && ['edit_file', 'write_file'].includes(last.name)
  if (hasWrittenBlind && names.includes('read_file')) return { opening: CALL, tools: ['read_file'] }
  return last.name === 'read_file' && !last.result.includes('Did you mean') ? { tools: others } : {}
}

/** Once it has looked, a tool that changes something: by preference, one that a fitting example ends with. */
function changersFor(shown: readonly ToolInfo[], made: readonly MadeCall[], request: string): string[] {
  if (made.length === 0) return shown.map(({ name }) => name)
  const changers = shown.flatMap(({ tool, name }) => (tool.readOnly ? [] : name))
  const ends = routesFor(shown, request).map((route) => route.at(-1))
  const preferred = changers.filter((name) => ends.includes(name))
  return preferred.length > 0 ? preferred : changers
}
