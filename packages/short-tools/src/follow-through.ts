import { type Agent, type GuardedCall, type LoggedEvent, type Session, textOf, type Verdict } from '@tackle/host'

const MAX_REMINDERS = 2
export const NOT_DONE = 'Nothing has been changed yet. Call a tool now to do this:'
const NO_SED = 'sed -i does not show what it changed, so nothing was changed. Call edit_file.'
const IN_CHINESE = '请用中文回答：'

const CHANGE_VERBS = [
  'add|append|bump|change|copy|correct|create|delete|disable|edit|enable|fix|insert|move',
  'remove|rename|repair|replace|save|set|turn|update|write',
].join('|')
/** A verb of change where a sentence or clause starts, so an order and not a question about one. */
const ORDER = new RegExp(`(?:^|[.,;:!] |\\b(?:please|and|then|you) )(?:${CHANGE_VERBS}) `, 'i')
const CHINESE_ORDER = /改成|改为|换成|替换|修改|改正|修复|修好|新建|创建|删除|删掉|添加|追加|重命名|写入/
const QUESTION = /^(?:how|what|which|why|when|where|who|should|do|does|did|is|are)\b|怎么|如何|什么|哪|吗/i
const FILE_NAME = /[\w-]*\.[a-z]\w{0,5}\b|\bfiles?\b|文件/i
const IN_PLACE_EDIT = /(?:^|[\s;&|(])sed\s+(?:[^;&|]*\s)?(?:-[a-zA-Z]*i|--in-place)/
const MAX_REQUEST_LENGTH = 300
const HAN = /\p{Script=Han}/u

/** A model that has just read something goes by that, and not by what it was asked. */
export function restated(request: string): string {
  return `The user said: ${request}`
}

const restatedAfter = new WeakSet<LoggedEvent>()

/** Says the request again, once for each reply however many calls it has. */
export function restate(agent: Agent): void {
  const { request, events } = lastRequest(agent.session)
  const reply = events.findLast(({ type }) => type === 'assistant')
  if (!agent.busy || !reply || restatedAfter.has(reply)) return
  restatedAfter.add(reply)
  agent.inject(restated(request))
}

/** What to tell a model that answers too early or in the wrong language. Throws if reminders have not helped. */
export function reminderFor(agent: Agent, answer: string): string | undefined {
  const { request, events } = lastRequest(agent.session)
  const timesTold = (text: string) =>
    events.filter((event) => event.type === 'notice' && event.text.startsWith(text)).length
  if (ordersChange(request) && isChangeOwed(agent, events)) {
    // By now the model has lost sight of the request.
    if (timesTold(NOT_DONE) < MAX_REMINDERS) return `${NOT_DONE} ${request}`
    throw new Error(`The model was asked for a change and made none. It said: ${answer}`)
  }
  const isEnglishReply = !HAN.test(answer) && /[a-z]+ [a-z]+ [a-z]+/i.test(answer)
  return isChinese(request) && isEnglishReply && timesTold(IN_CHINESE) === 0 ? IN_CHINESE + request : undefined
}

/** `sed -i` succeeds whether it changed nothing or the wrong line, and a small model does not look. */
export function refuseBlindEdit({ access, agent }: GuardedCall): Verdict | undefined {
  if (!IN_PLACE_EDIT.test(access?.command ?? '') || /\bsed\b/.test(lastRequest(agent.session).request)) return undefined
  if (!agent.permittedTools().some(({ name }) => name === 'edit_file')) return undefined
  return { kind: 'deny', reason: NO_SED }
}

export function ordersChange(request: string): boolean {
  return FILE_NAME.test(request) && !QUESTION.test(request) && (ORDER.test(request) || CHINESE_ORDER.test(request))
}

/** What follows the first paragraph is piped or attached text. */
export function requestIn(prompt: string): string {
  return prompt.trim().split('\n\n', 1).join('').slice(0, MAX_REQUEST_LENGTH).toWellFormed()
}

/** The agent could change something, has not, and was not kept from it by the user or a limit. */
function isChangeOwed(agent: Agent, events: readonly LoggedEvent[]): boolean {
  const changers = new Set(agent.permittedTools().flatMap(({ name, tool }) => (tool.readOnly ? [] : [name, tool.name])))
  const calls = new Set(events.flatMap((event) => (event.type === 'call' && changers.has(event.name) ? event.id : [])))
  const isSettled = (event: LoggedEvent) =>
    event.type === 'result' && calls.has(event.id) && (!event.error || isFinal(event.error))
  return changers.size > 0 && !events.some(isSettled)
}

/** A model must not be urged to find a way round a refusal. */
function isFinal({ code, message }: { code: string; message: string }): boolean {
  return code === 'not_approved' || (code === 'denied' && !message.includes(NO_SED))
}

/** Japanese has kana beside its Han characters, and an English request may quote a Chinese word. */
function isChinese(prompt: string): boolean {
  return HAN.test(prompt) && !/[\p{Script=Hiragana}\p{Script=Katakana}]|[a-z]+ [a-z]+ [a-z]+/iu.test(prompt)
}

export function lastRequest(session: Session): { request: string; events: readonly LoggedEvent[] } {
  const index = session.recentEvents.findLastIndex((event) => event.type === 'user')
  const event = session.recentEvents[index]
  const request = event?.type === 'user' ? requestIn(textOf(event.content)) : ''
  return { request, events: session.recentEvents.slice(index + 1) }
}
