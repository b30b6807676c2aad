// What the user asked for, as far as its words tell, in English and Chinese.

import { type LoggedEvent, type Session, textOf } from '@tackle/host'

const MAX_REQUEST_LENGTH = 300

const CHANGE_VERBS = [
  'add(?! up)|append|back ?up|bump|change|comment out|copy|correct|create|decrease|delete|disable|duplicate|edit|enable|erase',
  'fix|get rid of|increase|insert|lower|make(?! sure)|move|put|raise|remove|rename|repair|replace|save|set|switch',
  'take .* (?:off|out)|turn|uncomment|update|write',
].join('|')
/** A verb of change where a sentence or clause starts, so an order and not a question about one. */
const ORDER = new RegExp(`(?:^|[.,;:!?] |\\b(?:please|pls|and|then|you) )(?:${CHANGE_VERBS}) `, 'i')
const CHINESE_ORDER =
  /改[成为正好名到一]|换成|替换|修改|修[复好一]|设[为成]|新建|创建|建一?个|删除|[删去]掉|删了|[添追]加|加[上一到]|重命名|复制|拷贝|移[动到]|写入/
const REMOVAL =
  /\b(?:remove|delete|erase|rm|rid|trash|wipe|purge|clean|clear|throw|toss|bin|nuke|can go)\b|[删清扔]|去掉/i
const TAKING_OUT =
  /\b(?:take|drop|cross|scratch|strike|strip|cut|no longer|any ?more)\b|n't (?:need|be|want)|移除|不要|划掉/i
const EXCEPTION =
  /\b(?:except|but|keep|leave|apart from|other than|besides|unless|if|not|(?:older|newer) than)\b|除了|保留|留[下着]|以外|之外|如果/i
/** It forbids a change, or only wonders about one. */
const NO_ORDER =
  /^(?:please,? )?(?:don'?t|do not|never|should|shall|did|does|is|are|was|have I|can I|could I|do I)\b|^请?(?:别|不要)|要不要|该不该|[改删]过/i
const REPAIR =
  /\b(?:fix|repair|correct|bug|error|broken|typo|wrong|fails?|crash\w*|missing|invalid)\b|修[复好一正下]|改[正好]|错|[少多]了/i
const FURTHER_PART = new RegExp(
  `\\bthen\\b|\\b(?:and|also) (?:${CHANGE_VERBS}|run) |\\b(?:to|in) \\S+ and \\S|\\bboth\\b|然后|之后|并且|同时|，再`,
  'i',
)
const QUESTION = /^(?:how|what|which|why|when|where|who|should|do|does|did|is|are)\b|怎么|如何|什么|哪|吗/i
const FACT = /(?:^|[,.] )(?:what|which|who|when|where|how)\b(?! about| if)|是(?:什么|多少|谁|哪)/i
const FILE_NAME = /[\w-]*\.[a-z]\w*|\b(?:file|folder)s?\b|文件/i
const ENGLISH_WORDS = /[a-z]+ [a-z]+ [a-z]+/i
const HAN = /\p{Script=Han}/u

/** The value to take out, and the one to put in its place. */
const VALUE = String.raw`["'“‘]?([^\s"'“”‘’，。]+?)["'”’]?`
const END = String.raw`(?=[.,?!]?$|[.,?!] |[，。]| (?:in|everywhere|throughout|please|pls)\b)`
const FROM_TO = new RegExp(String.raw`\b(?:from|replace) ${VALUE} (?:to|with) ${VALUE}${END}`, 'i')
const INSTEAD_OF = new RegExp(
  String.raw`\b(?:be|is|it|says?|to|uses?) ${VALUE},? (?:instead of|not) ${VALUE}${END}`,
  'i',
)
const CHINESE_FROM_TO = new RegExp(`(?:[从由] ?|(?=“))${VALUE} ?(?:改|替?换)[成为到] ?${VALUE}${END}`)

export function ordersChange(request: string): boolean {
  return mayOrderChange(request) && (ORDER.test(request) || CHINESE_ORDER.test(request))
}

export function mayOrderChange(request: string): boolean {
  return FILE_NAME.test(request) && !QUESTION.test(request) && !wantsNoChange(request)
}

/** A question of fact, with no order beside it. */
export function asksOnly(request: string): boolean {
  return FACT.test(request) && !ORDER.test(request) && !CHINESE_ORDER.test(request)
}

/** Whether a job that changes something is out of the question. */
export function wantsNoChange(request: string): boolean {
  return asksOnly(request) || (NO_ORDER.test(request) && !ORDER.test(request))
}

/** With no exception to it, since a small model cannot tell the file to keep from the one to remove. */
export function ordersRemoval(request: string): boolean {
  return (
    REMOVAL.test(request) && !EXCEPTION.test(request.replace(/\S+\.\w+|\bnot needed\b/g, '')) && !wantsNoChange(request)
  )
}

/** Whether it has any word for taking something out of a file. */
export function speaksOfRemoval(request: string): boolean {
  return REMOVAL.test(request) || TAKING_OUT.test(request)
}

/** The clause that has the verb of removal. */
export function removalClause(request: string): string {
  return request.split(/[,;.] |[，。]/).find(speaksOfRemoval) ?? request
}

export function ordersRepair(request: string): boolean {
  return REPAIR.test(request)
}

/** Whether the request may take more calls than one job has. */
export function hasSeveralParts(request: string): boolean {
  return FURTHER_PART.test(request)
}

/** The two values of "from 30 to 90", or of "90 instead of 30". */
export function swapIn(request: string): { from: string; to: string } | undefined {
  const [, from, to] = FROM_TO.exec(request) ?? CHINESE_FROM_TO.exec(request) ?? []
  if (from && to) return { from, to }
  const [, wanted, unwanted] = INSTEAD_OF.exec(request) ?? []
  return wanted && unwanted ? { from: unwanted, to: wanted } : undefined
}

/** Figures, words of three letters or more, and Chinese characters. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\d+|[a-z]{3,}|\p{Script=Han}/gu) ?? []
}

/** Japanese has kana beside its Han characters, and an English request may quote a Chinese word. */
export function isChinese(text: string): boolean {
  return HAN.test(text) && !/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text) && !ENGLISH_WORDS.test(text)
}

export function isEnglish(text: string): boolean {
  return !HAN.test(text) && ENGLISH_WORDS.test(text)
}

/** What follows the first paragraph is piped or attached text. */
export function requestIn(prompt: string): string {
  return prompt.trim().split('\n\n', 1).join('').slice(0, MAX_REQUEST_LENGTH).toWellFormed()
}

export function lastRequest(session: Session): { request: string; events: readonly LoggedEvent[] } {
  const index = session.recentEvents.findLastIndex((event) => event.type === 'user')
  const event = session.recentEvents[index]
  const request = event?.type === 'user' ? requestIn(textOf(event.content)) : ''
  return { request, events: session.recentEvents.slice(index + 1) }
}
