import type { Agent } from '../agent/agent.ts'
import { ModelError } from '../errors.ts'
import { type AssistantPart, textOf } from '../messages.ts'
import type { ModelRequest } from '../models/adapter.ts'
import { DeltaSorter } from './deltas.ts'
import { unreadableCall } from './faults.ts'
import { RepetitionWatch, STRICT_MIN_BYTES } from './repetition.ts'
import { type UnderstoodReply, understand } from './understand.ts'

type Request = Parameters<Agent['request']>[0]

/** Makes a request of the loop. It cuts off a reply that repeats itself, and reads what the model meant. */
export async function hearReply(agent: Agent, request: Request): Promise<UnderstoodReply> {
  const isLocal = agent.model && agent.mount.models.locate(agent.model).provider.inProcess
  const minRepeatBytes = isLocal ? STRICT_MIN_BYTES : undefined
  const cutOff = new AbortController()
  const cancel = () => cutOff.abort(request.signal.reason)
  request.signal.throwIfAborted()
  request.signal.addEventListener('abort', cancel)
  let stream = new ReplyStream(request.onDelta, minRepeatBytes)
  const unsubscribe = agent.session.subscribe(({ type }) => {
    if (type === 'retry') stream = new ReplyStream(request.onDelta, minRepeatBytes)
  })
  const onDelta: Request['onDelta'] = (kind, text) => {
    if (!cutOff.signal.aborted && stream.add(kind, text)) cutOff.abort()
  }

  let reply: UnderstoodReply
  try {
    reply = await agent.request({ ...request, signal: cutOff.signal, onDelta })
    if (cutOff.signal.aborted) reply = { ...reply, stopReason: 'length' }
  } catch (error) {
    if (request.signal.aborted) throw error
    if (error instanceof ModelError && error.kind === 'unparsed_call') {
      return { content: [], stopReason: 'stop', fault: unreadableCall(error.message) }
    }
    if (!cutOff.signal.aborted) throw error
    reply = { content: stream.content(), stopReason: 'length' }
  } finally {
    unsubscribe()
    request.signal.removeEventListener('abort', cancel)
  }

  const isOffered = (name: string) => {
    const meant = agent.mount.tools.findMeant(name)?.wireName ?? name
    return request.tools.some((tool) => tool.name === meant)
  }
  const understood = understand(reply, request.tools.length > 0 ? isOffered : undefined)
  stream.sorter.finish(textOf(understood.content))
  return understood
}

/** The deltas of one try at a request. */
class ReplyStream {
  readonly sorter: DeltaSorter
  private lastKind: 'text' | 'reasoning' = 'text'
  private readonly emit: ModelRequest['onDelta']
  private readonly watches: Record<'text' | 'reasoning', RepetitionWatch>

  constructor(emit: ModelRequest['onDelta'], minRepeatBytes: number | undefined) {
    this.emit = emit
    this.watches = { reasoning: new RepetitionWatch(minRepeatBytes), text: new RepetitionWatch(minRepeatBytes) }
    this.sorter = new DeltaSorter(emit)
  }

  /** Returns whether the reply has begun to repeat itself. */
  add(kind: 'text' | 'reasoning', delta: string): boolean {
    if (kind === 'text') this.sorter.add(delta)
    else this.emit(kind, delta)
    this.lastKind = kind
    return this.watches[kind].add(delta)
  }

  /** What has come so far, ending with the part that repeats. */
  content(): AssistantPart[] {
    const kinds = this.lastKind === 'text' ? (['reasoning', 'text'] as const) : (['reasoning'] as const)
    return kinds.map((type) => ({ type, text: this.watches[type].text })).filter(({ text }) => text !== '')
  }
}
