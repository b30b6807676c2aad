import type { Agent } from '@tackle/host'
import { NOT_BLIND } from './guards.ts'
import { callsIn, isEmptyHanded, type MadeCall } from './made-calls.ts'
import { planOf } from './plan.ts'
import { isChinese, isEnglish, lastRequest, mayOrderChange, ordersChange, wordsOf } from './request.ts'

const MAX_REMINDERS = 2
export const NOT_DONE = 'Nothing has been changed yet. Call a tool now to do this:'
export const NOT_FOUND = 'That found nothing. Call a tool in another way to answer this:'
export const NOT_TOLD = 'The user cannot see the result. Say what is in it, to answer this:'
const NOT_LOOKED = 'That answer is from an earlier question. Call a tool to answer this:'
const IN_CHINESE = '请用中文回答：'

const CLAIM =
  /^I(?:'ve| have)? (?:added|appended|changed|copied|created|deleted|fixed|moved|removed|renamed|updated)\b|^Done\b|^已/
/** An answer that tells of the work, and not of what came of it. */
const REPORT = /^(?:I|It ran|The (?:tests?|script|command))\b|^[我已]/
/** The harness's own remarks in a result. */
const REMARK = /^\[.*\]$/gm

/** What to tell a model that answers too early, too vaguely or in the wrong language. Throws if that was no use. */
export function reminderFor(agent: Agent, answer: string): string | undefined {
  const { request, events } = lastRequest(agent.session)
  const made = callsIn(events)
  const timesTold = (text: string) =>
    events.filter((event) => event.type === 'notice' && event.text.startsWith(text)).length
  if (made.length === 0 && isAnswerOfExample(agent, answer)) {
    if (timesTold(NOT_LOOKED) === 0) return `${NOT_LOOKED} ${request}`
    throw new Error('The model gave the made-up answer of an example, and called no tool.')
  }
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

function isAnswerOfExample(agent: Agent, answer: string): boolean {
  return planOf(agent.session).examples.some((example) => /\d/.test(example.answer) && example.answer === answer.trim())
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
