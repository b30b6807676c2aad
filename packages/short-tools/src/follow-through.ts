import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Agent, GuardedCall, LoggedEvent, Verdict } from '@tackle/host'
import { callsIn, isEmptyHanded, type MadeCall } from './made-calls.ts'
import { asksOnly, isChinese, isEnglish, lastRequest, mayOrderChange, ordersChange, wordsOf } from './request.ts'

const MAX_REMINDERS = 2
export const NOT_DONE = 'Nothing has been changed yet. Call a tool now to do this:'
export const NOT_FOUND = 'That found nothing. Call a tool in another way to answer this:'
export const NOT_TOLD = 'The user cannot see the result. Say what is in it, to answer this:'
const IN_CHINESE = '请用中文回答：'
const NOT_BLIND = 'That command does not show what it replaces, so nothing was changed. Call edit_file.'
const NOT_ASKED = 'The user asked a question, and for no change, so none was made. Give your answer.'
const NO_REPEAT = 'That has just been done, so it was not done again. Give your answer.'

const CLAIM = /^I(?:'ve| have)? (?:added|appended|changed|copied|created|deleted|fixed|moved|removed|renamed|updated)\b/
/** An answer that tells of the work, and not of what came of it. */
const REPORT = /^(?:I|It ran|The (?:tests?|script|command))\b|^[我已]/
const IN_PLACE_EDIT = /(?:^|[\s;&|(])sed\s+(?:[^;&|]*\s)?(?:-[a-zA-Z]*i|--in-place)/
const ECHO_INTO = /\b(?:echo|printf)\b.*[^>\d]> *['"]?([^\s>'";&|]+)/
/** The harness's own remarks in a result. */
const REMARK = /^\[.*\]$/gm

/** A model that has just read something goes by that, and not by what it was asked. */
export function restated(request: string): string {
  return `The user said: ${request}`
}

const restatedAfter = new WeakSet<LoggedEvent>()

/** Says the request again, once for each reply however many calls it has. */
export function restate(agent: Agent, hint?: (request: string) => string | undefined): void {
  const { request, events } = lastRequest(agent.session)
  const reply = events.findLast(({ type }) => type === 'assistant')
  if (!agent.busy || !reply || restatedAfter.has(reply)) return
  restatedAfter.add(reply)
  agent.inject([hint?.(request), restated(request)].filter(Boolean).join('\n'))
}

/** What to tell a model that answers too early, too vaguely or in the wrong language. Throws if a change never comes. */
export function reminderFor(agent: Agent, answer: string): string | undefined {
  const { request, events } = lastRequest(agent.session)
  const made = callsIn(events)
  const timesTold = (text: string) =>
    events.filter((event) => event.type === 'notice' && event.text.startsWith(text)).length
  const isOrder = ordersChange(request) || (mayOrderChange(request) && CLAIM.test(answer))
  if (isOrder && isChangeOwed(agent, made)) {
    // By now the model has lost sight of the request.
    if (timesTold(NOT_DONE) < MAX_REMINDERS) return `${NOT_DONE} ${request}`
    throw new Error(`The model was asked for a change and made none. It said: ${answer}`)
  }
  const faults = [
    !isOrder && made.length > 0 && made.every(isFruitless) && NOT_FOUND,
    !isOrder && REPORT.test(answer) && leavesOutResults(answer, request, made) && NOT_TOLD,
    isChinese(request) && isEnglish(answer) && IN_CHINESE,
  ]
  const reminder = faults.find((text) => text && timesTold(text) === 0)
  return reminder ? `${reminder} ${request}` : undefined
}

/** `sed -i`, `echo > FILE` and `rm` of a file for one of its lines succeed whatever they destroy. */
export function refuseBlindEdit({ access, agent }: GuardedCall): Verdict | undefined {
  const command = access?.command ?? ''
  const target = ECHO_INTO.exec(command)?.[1]
  const overwrites = target && statSync(resolve(agent.session.header.cwd, target), { throwIfNoEntry: false })?.size
  const { request } = lastRequest(agent.session)
  const removesTooMuch = /^rm\s/.test(command) && /\b(?:lines?|rows?|entry)\b|[那这一]行/i.test(request)
  if (!overwrites && !removesTooMuch && !IN_PLACE_EDIT.test(command)) return undefined
  if (/\b(?:sed|echo|rm)\b/.test(request)) return undefined
  if (!agent.permittedTools().some(({ name }) => name === 'edit_file')) return undefined
  return { kind: 'deny', reason: NOT_BLIND }
}

/** After it has read a file, a small model may go on as the example of an edit does. */
export function refuseUnaskedChange({ access, agent }: GuardedCall): Verdict | undefined {
  if (!agent.busy || !access?.write?.length || !asksOnly(lastRequest(agent.session).request)) return undefined
  return { kind: 'deny', reason: NOT_ASKED }
}

/** A small model often makes its last call again, which would add a line or run a script twice. */
export function refuseRepeat({ tool, args, agent }: GuardedCall): Verdict | undefined {
  if (tool.readOnly || !agent.busy) return undefined
  const { request, events } = lastRequest(agent.session)
  const last = callsIn(events).at(-1)
  if (!last || last.error || last.name !== tool.name || !isDeepStrictEqual(last.args, args)) return undefined
  return /\b(?:twice|times)\b|次|遍/i.test(request) ? undefined : { kind: 'deny', reason: NO_REPEAT }
}

/** The agent could change something, has not, and was not kept from it by the user or a limit. */
function isChangeOwed(agent: Agent, made: readonly MadeCall[]): boolean {
  const changers = new Set(agent.permittedTools().flatMap(({ name, tool }) => (tool.readOnly ? [] : [name, tool.name])))
  return changers.size > 0 && !made.some(({ name, error }) => changers.has(name) && (!error || isFinal(error)))
}

/** A model must not be urged to find a way round a refusal. */
function isFinal({ code, message }: { code: string; message: string }): boolean {
  return code === 'not_approved' || (code === 'denied' && !message.includes(NOT_BLIND))
}

function isFruitless({ error, result }: MadeCall): boolean {
  return error ? !isFinal(error) : isEmptyHanded(result)
}

/** The results have words or figures that the request lacks, and the answer has none of them, nor a figure of its own. */
function leavesOutResults(answer: string, request: string, made: readonly MadeCall[]): boolean {
  const asked = new Set(wordsOf(request))
  const said = wordsOf(answer).filter((word) => !asked.has(word))
  const found = made.filter(({ error, result }) => !error && !isEmptyHanded(result))
  const news = found.flatMap(({ result }) => wordsOf(result.replace(REMARK, ''))).filter((word) => !asked.has(word))
  return news.length > 0 && !said.some((word) => news.includes(word) || /^\d/.test(word))
}
