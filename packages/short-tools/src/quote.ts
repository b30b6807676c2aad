import { type ModelReply, type ModelRequest, textOf } from '@tackle/host'
import { callsIn, isEmptyHanded } from './made-calls.ts'
import { planOf } from './plan.ts'
import { lastRequest } from './request.ts'

const MAX_LINES = 30
const MAX_LINE_LENGTH = 200

/** Where the user wants to see a result, it follows an answer that has left some of it out. */
export function withResultQuoted(reply: ModelReply, { session, onDelta }: ModelRequest): ModelReply {
  const answer = textOf(reply.content)
  const isAnswer = answer.trim() && !/^\s*[<[{]/.test(answer) && reply.content.every(({ type }) => type !== 'tool_call')
  const [last, before] = callsIn(lastRequest(session).events).toReversed()
  if (!isAnswer || reply.stopReason !== 'stop' || !last || last.error || isEmptyHanded(last.result)) return reply
  // The list of all files that follows a fruitless search is not what was asked for.
  if (before?.name === 'glob_files') return reply
  const job = planOf(session).jobs.findLast(({ examples }) => examples[0]?.calls.at(-1)?.tool === last.name)
  const lines = last.result
    .split('\n')
    .filter((line) => line.trim() && !/^\[(?:Encoding: .*|No output\.)\]$/.test(line))
  if (!job?.showsResult || lines.every((line) => answer.includes(line.trim()))) return reply
  const rest = lines.length > MAX_LINES ? [`[${lines.length - MAX_LINES} more lines]`] : []
  const shown = [...lines.slice(0, MAX_LINES).map((line) => line.slice(0, MAX_LINE_LENGTH).toWellFormed()), ...rest]
  // Indented, so that nothing in it is taken for markup or for a call.
  const text = `\n\n${shown.map((line) => `    ${line}`).join('\n')}`
  onDelta('text', text)
  return { ...reply, content: [...reply.content, { type: 'text', text }] }
}
