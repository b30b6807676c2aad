import { type AssistantPart, textOf } from '../messages.ts'
import type { ModelReply } from '../models/adapter.ts'
import type { WrittenCall } from './call-formats.ts'
import { FAULTS, type Fault } from './faults.ts'
import { STRICT_MIN_BYTES, withoutRepeats } from './repetition.ts'
import { separateThinking } from './thinking.ts'
import { readText } from './written-calls.ts'

/** A reply as the model meant it. */
export interface UnderstoodReply extends ModelReply {
  /** Set when it cannot be used, and has to be asked for again. */
  fault?: Fault | undefined
  /** Its text as it came, when calls were read from that. */
  sentText?: string
}

/** `isOffered` is undefined when the model has no tools, and so can only be talking about calls. */
export function understand(reply: ModelReply, isOffered: ((name: string) => boolean) | undefined): UnderstoodReply {
  if (reply.stopReason === 'refusal' || reply.stopReason === 'pause') return reply
  const unrepeated = reply.stopReason === 'length' ? dropRepeats(reply.content) : undefined
  const content = separateThinking(unrepeated ?? reply.content)
  if (content.some(({ type }) => type === 'tool_call')) return { ...reply, content }

  const text = textOf(content)
  const reasoning = content.filter(({ type }) => type === 'reasoning')
  const reading = isOffered && readText(text, isOffered)
  if (reading?.kind === 'calls') {
    const prose: AssistantPart[] = reading.prose ? [{ type: 'text', text: reading.prose }] : []
    return { ...reply, content: [...reasoning, ...prose, ...reading.calls.map(toPart)], sentText: text }
  }
  let fault: Fault | undefined
  if (unrepeated) fault = FAULTS.repeating
  else if (text.trim() === '') fault = reply.stopReason === 'length' ? FAULTS.overthought : FAULTS.silent
  else if (reading && reading.kind !== 'answer') fault = FAULTS[reading.kind]
  return { ...reply, content: text.trim() === '' ? reasoning : content, fault }
}

/** Left in the conversation, the repeats would set the model off again. */
function dropRepeats(content: AssistantPart[]): AssistantPart[] | undefined {
  const last = content.at(-1)
  if (!last || last.type === 'tool_call') return undefined
  const text = withoutRepeats(last.text, STRICT_MIN_BYTES)
  return text === undefined ? undefined : [...content.slice(0, -1), { type: last.type, text }]
}

function toPart({ name, args = {} }: WrittenCall): AssistantPart {
  return { type: 'tool_call', id: '', name, arguments: typeof args === 'string' ? args : JSON.stringify(args) }
}
