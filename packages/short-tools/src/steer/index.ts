import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Agent, ToolInfo } from '@tackle/host'
import { NOT_DONE, NOT_FOUND, NOT_TOLD } from '../follow-through.ts'
import { type Example, isUnlisted, type Job, shownTo } from '../jobs.ts'
import { callsIn, isEmptyHanded, type MadeCall } from '../made-calls.ts'
import { type Plan, planOf } from '../plan.ts'
import { hasSeveralParts, isChinese, lastRequest, ordersChange } from '../request.ts'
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
export function steering(agent: Agent): (reply: string) => boolean {
  const { session } = agent
  const shown = shownTo(agent)
  const { request, events } = lastRequest(session)
  const plan = planOf(session)
  const made = callsIn(events)
  const notices = events.slice(events.findLastIndex(({ type }) => type === 'assistant') + 1)
  const notice = notices.flatMap((event) => (event.type === 'notice' ? event.text : [])).join('\n')
  const { calls, answer } = choose({ request, plan, made, notice, shown })
  const isGoodCall = callTest({ request, made, mentions: plan.mentions, cwd: session.header.cwd }, agent.wireSchemas())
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

function choose(situation: Situation): Choice {
  const { request, plan, made, notice, shown } = situation
  const last = made.at(-1)
  const done = made.filter((call) => !hasMissed(call)).map(({ name }) => name)
  const jobs = plan.jobs.filter((job) => done.every((name, step) => job.examples[0]?.calls[step]?.tool === name))
  const next = jobs.flatMap((job) => openingOf(job, done.length) ?? [])
  const free = { calls: callsOf(shown), answer: '' }
  if (notice.startsWith(NOT_TOLD)) return { calls: [], answer: isChinese(request) ? '结果是' : 'The answer is' }
  if (notice.startsWith(NOT_DONE)) {
    return { calls: next.length > 0 ? next : callsOf(shown.filter(({ tool }) => !last || !tool.readOnly)) }
  }
  if (isStuck(made)) return { calls: [], answer: '' }
  if (last && hasMissed(last)) return afterMiss(last, next, situation) ?? free
  if (last && isPartLeft(situation) && next.length === 0) return { calls: free.calls }
  if (jobs.length === 0 || (last && plan.isLoose)) return free
  if (next.length < jobs.length) return hasSeveralParts(request) ? free : { calls: next, answer: '' }
  // No likeness to a job rules out a tool that lists none, and no `when` rules out the shell.
  const others = shown.filter((info) => !last && (isUnlisted(info) || (plan.isLoose && info.name === 'bash')))
  const calls = [...next, ...callsOf(others)]
  // Only a plain order obliges the model to change something.
  return jobs.some(({ changes }) => changes) && !ordersChange(request) ? { calls, answer: '' } : { calls }
}

function callsOf(tools: readonly ToolInfo[]): string[] {
  return tools.map(({ name }) => `${CALL}${name}", "arguments": {`)
}

function hasMissed({ error, result }: MadeCall): boolean {
  return error !== undefined || isEmptyHanded(result)
}

/** It has made a call twice running, has repeated one that failed, or has twice found nothing. */
function isStuck(made: readonly MadeCall[]): boolean {
  const [last, ...earlier] = made.toReversed()
  const [before] = earlier
  if (!last || !before) return false
  const isSame = ({ name, args }: MadeCall) => name === last.name && isDeepStrictEqual(args, last.args)
  if (isEmptyHanded(last.result) && isEmptyHanded(before.result)) return true
  return isSame(before) || earlier.some((call) => call.error && isSame(call))
}

/** A first search that found nothing is tried again, and a first edit that failed is followed by a read. */
function afterMiss(last: MadeCall, next: string[], { made, notice, shown }: Situation): Choice | undefined {
  if (notice.startsWith(NOT_FOUND)) return { calls: callsOf(shown) }
  if (made.length > 1) return undefined
  if (!last.error && last.name !== 'bash' && next.length > 0) return { calls: next }
  const readers = shown.filter(({ name }) => name === 'read_file')
  const hasWrittenBlind = last.error?.code === 'failed' && /^(?:edit|write)_file$/.test(last.name)
  return hasWrittenBlind && readers.length > 0 ? { calls: callsOf(readers) } : undefined
}

/** The request goes on, and names a file that no call has had. */
function isPartLeft({ request, plan, made }: Situation): boolean {
  if (!hasSeveralParts(request) || made.length >= MAX_PARTS) return false
  const used = JSON.stringify(made.map(({ args }) => args))
  return plan.mentions.some(({ kind, text }) => kind !== 'FOLDER' && !used.includes(posix.basename(text)))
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
