import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Session, ToolInfo } from '@tackle/host'
import { NOT_DONE, NOT_FOUND, NOT_TOLD } from '../follow-through.ts'
import { type Example, isUnlisted, type Job } from '../jobs.ts'
import { callsIn, isEmptyHanded, type MadeCall } from '../made-calls.ts'
import { type Plan, planOf } from '../plan.ts'
import { hasSeveralParts, isChinese, lastRequest } from '../request.ts'
import { answerTest } from './answer.ts'
import { callTest } from './call.ts'

const CALL = '<tool_call>[{"name": "'
const MAX_PARTS = 3

/** What the next reply may be. */
interface Choice {
  /** A call starts with one of these. */
  calls: string[]
  /** How an answer starts, if it may be one. */
  answer?: string
}

/** Keeps a model, token by token, from the mistakes that it does not get out of once it has made them. */
export function steering(session: Session, shown: readonly ToolInfo[]): (reply: string) => boolean {
  const { request, events } = lastRequest(session)
  const plan = planOf(session)
  const made = callsIn(events)
  const notices = events.slice(events.findLastIndex(({ type }) => type === 'assistant') + 1)
  const notice = notices.flatMap((event) => (event.type === 'notice' ? event.text : [])).join('\n')
  const { calls, answer } = choose({ request, plan, made, notice, shown })
  const isGoodCall = callTest({ request, made, mentions: plan.mentions, cwd: session.header.cwd })
  const isGoodAnswer = answerTest({ request, made, notice, jobs: plan.jobs })
  return (reply) => {
    // With no limit, white space would be a way to put off the opening for ever.
    const text = reply.replace(/^\s{0,2}/, '')
    if (calls.some((opening) => agrees(text, opening))) return isGoodCall(text)
    return answer !== undefined && !/^[\s<[{]/.test(text) && agrees(text, answer) && isGoodAnswer(text)
  }
}

function agrees(text: string, opening: string): boolean {
  return opening.startsWith(text.slice(0, opening.length))
}

interface Situation {
  request: string
  plan: Plan
  made: readonly MadeCall[]
  /** What the model has been told since its last reply. */
  notice: string
  shown: readonly ToolInfo[]
}

function choose({ request, plan, made, notice, shown }: Situation): Choice {
  const callsOf = (tools: readonly ToolInfo[]) => tools.map(({ name }) => `${CALL}${name}", "arguments": {`)
  const free = { calls: callsOf(shown), answer: '' }
  const [last, before] = made.toReversed()
  const done = made.filter(({ error, result }) => !error && !isEmptyHanded(result)).map(({ name }) => name)
  const jobs = plan.jobs.filter((job) => done.every((name, step) => job.examples[0]?.calls[step]?.tool === name))
  const next = jobs.flatMap((job) => openingOf(job, done.length) ?? [])
  if (notice.startsWith(NOT_TOLD)) return { calls: [], answer: isChinese(request) ? '结果是' : 'The answer is' }
  if (notice.startsWith(NOT_DONE)) {
    return { calls: next.length > 0 ? next : callsOf(shown.filter(({ tool }) => !last || !tool.readOnly)) }
  }
  const isSame = ({ name, args }: MadeCall) => name === last?.name && isDeepStrictEqual(args, last.args)
  if (made.slice(0, -1).some((call) => isSame(call) && (call === before || call.error)))
    return { calls: [], answer: '' }
  if (last && before && [last, before].every(({ result }) => isEmptyHanded(result))) return { calls: [], answer: '' }
  if (last && !before && /^No (?:matches|files)/.test(last.result)) {
    return { calls: plan.jobs.flatMap((job) => openingOf(job, 0) ?? []).concat(plan.jobs.length > 0 ? [] : free.calls) }
  }
  if (notice.startsWith(NOT_FOUND)) return { calls: free.calls }
  if (last?.error || (last && isEmptyHanded(last.result))) {
    const hasWrittenBlind = !before && last.error?.code === 'failed' && /^(?:edit|write)_file$/.test(last.name)
    const reader = shown.filter(({ name }) => name === 'read_file')
    return hasWrittenBlind && reader.length > 0 ? { calls: callsOf(reader) } : free
  }
  if (jobs.length === 0 || (last && plan.isLoose)) return free
  // No likeness to a job rules out a tool that lists none.
  if (!last) return { calls: [...next, ...callsOf(shown.filter(isUnlisted))] }
  if (next.length === jobs.length) return { calls: next }
  if (!hasSeveralParts(request)) return { calls: next, answer: '' }
  const used = JSON.stringify(made.map(({ args }) => args))
  const isPartLeft =
    made.length < MAX_PARTS &&
    plan.mentions.some(({ kind, text }) => kind !== 'FOLDER' && !used.includes(posix.basename(text)))
  return isPartLeft ? { calls: free.calls } : free
}

/** As much of a step's call as the job's examples have in common, up to the end of a word. */
function openingOf({ examples }: Job, step: number): string | undefined {
  const [first, ...others] = examples.flatMap(({ calls }) => calls.slice(step, step + 1).map(asWritten))
  if (!first) return undefined
  const differsAt = [...first].findIndex((_, index) => others.some((other) => other[index] !== first[index]))
  const shared = others.length === 0 ? first.slice(0, first.indexOf('{', CALL.length) + 1) : first.slice(0, differsAt)
  return shared.replace(/[\p{L}\p{N}.]*$/u, '').trimEnd()
}

function asWritten({ tool, args }: Example['calls'][number]): string {
  const pairs = Object.entries(args).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`)
  return `${CALL}${tool}", "arguments": {${pairs.join(', ')}}}]`
}
