import { isObject, tryParseJson } from '@tackle/plumbing'
import type { AssistantPart } from '../messages.ts'
import type { ModelReply } from '../models/adapter.ts'
import { newCallId } from '../tools/execute.ts'
import { parseModelJson } from '../tools/model-json.ts'
import type { Tools } from '../tools/service.ts'

export interface PendingCall {
  id: string
  name: string
  /** As the model sent them. */
  args: string
}

/** Splits a reply into the parts to store, which any server must accept back, and the calls to make. */
export function settleReply(reply: ModelReply, usedIds: ReadonlySet<string>, tools: Tools) {
  const calls: PendingCall[] = []
  const content = reply.content.map((part): AssistantPart => {
    if (part.type !== 'tool_call') return part
    const isUsable = /^[\w-]{1,64}$/.test(part.id) && !usedIds.has(part.id) && !calls.some(({ id }) => id === part.id)
    const id = isUsable ? part.id : newCallId()
    // A call cut off before its first argument would pass for one with none.
    const isCutOff = reply.stopReason === 'length' && part === reply.content.at(-1) && part.arguments.trim() === ''
    calls.push({ id, name: part.name, args: isCutOff ? '{' : part.arguments })
    // A model copies its earlier calls, so the conversation has the real name.
    const name = tools.findMeant(part.name)?.wireName ?? (part.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed')
    return { ...part, id, name, arguments: storableArguments(part.arguments) }
  })
  return { content, calls }
}

function storableArguments(sent: string): string {
  if (isObject(tryParseJson(sent))) return sent
  const mended = parseModelJson(sent)
  return isObject(mended) ? JSON.stringify(mended) : '{}'
}
