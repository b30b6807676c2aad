import type { AssistantPart } from '../messages.ts'
import { outsideCode } from './code-spans.ts'

export const THINK_OPEN = /^\s*<(?:think|thinking)>/
export const THINK_CLOSE = /<\/(?:think|thinking)>/

/** Moves thinking that a server left in the text into reasoning parts. */
export function separateThinking(content: AssistantPart[]): AssistantPart[] {
  const first = content.find((part) => part.type === 'text')
  if (!first) return content
  const hasReasoning = content.some((part) => part.type === 'reasoning' && part.text.trim() !== '')
  const { thoughts, answer } = split(first.text, hasReasoning)
  if (thoughts.length === 0) return content
  const parts: AssistantPart[] = [
    { type: 'reasoning', text: thoughts.join('\n').trim() },
    { type: 'text', text: answer },
  ]
  const kept = parts.filter((part) => 'text' in part && part.text !== '')
  return content.flatMap((part) => (part === first ? kept : part))
}

function split(text: string, hasReasoning: boolean): { thoughts: string[]; answer: string } {
  const thoughts: string[] = []
  let answer = text
  const takeUpTo = (close: RegExpExecArray | null | undefined) => {
    thoughts.push(answer.slice(0, close?.index).replace(THINK_OPEN, ''))
    answer = close ? answer.slice(close.index + close[0].length).trimStart() : ''
  }
  const lone = THINK_OPEN.test(text) ? undefined : findLoneClose(text)
  // A server that has taken the thinking out can have left only the tag behind.
  if (lone && (!hasReasoning || text.slice(0, lone.index).trim() === '')) takeUpTo(lone)
  while (THINK_OPEN.test(answer)) takeUpTo(THINK_CLOSE.exec(answer))
  return { thoughts, answer }
}

/** Some templates put the opening tag in the prompt. A tag in code or within a sentence is being talked about. */
function findLoneClose(text: string): RegExpExecArray | undefined {
  if (!text.includes('</think>')) return undefined
  const [tag] = outsideCode(text, /<\/?think>/)
  if (tag?.[0] !== '</think>') return undefined
  const isMentioned =
    /[ "'“‘「(（]/.test(text.charAt(tag.index - 1)) && !/^<\/think>\r?(\n|$)/.test(text.slice(tag.index))
  return isMentioned ? undefined : tag
}
