import { type Agent, BYTES_PER_TOKEN, type Content, estimateTokens, type Message } from '@tackle/host'

/** However much of the window is taken by what cannot be cut, the rest gets this share to work in. */
const MIN_SHARE = 0.1

/** The size of a conversation and the room for it, in estimated tokens. Neither counts what cannot be cut. */
export interface Budget {
  room: number
  sizeOf(messages: readonly Message[]): number
  /** Whether the user wrote this in the current turn. That is the task, and is never cut. */
  isTask(part: Content): boolean
}

/** Undefined when what cannot be cut fills the window by itself, so that cutting the rest would be for nothing. */
export function budgetOf({ session, contextTokens, contextWindow }: Agent, threshold: number): Budget | undefined {
  const { recentEvents: events, messages } = session
  const turn = events.slice(events.findLastIndex(({ type }) => type === 'turn_start'))
  const task = new Set(turn.flatMap((event) => (event.type === 'user' ? event.content.map(keyOf) : [])))
  const isTask = (part: Content) => task.has(keyOf(part))
  const sizeOf = (list: readonly Message[]) =>
    tokensOf(
      list.map((item) => (item.role === 'user' ? { ...item, content: item.content.filter((p) => !isTask(p)) } : item)),
    )

  const context = events.findLast((event) => event.type === 'context')
  const fixed = context ? Buffer.byteLength(context.system + JSON.stringify(context.tools)) / BYTES_PER_TOKEN : 0
  const preamble = fixed + tokensOf(context?.examples ?? [])
  const estimate = preamble + tokensOf(messages)
  // The server's last count may show that a token is shorter than we take it to be.
  const window = contextWindow / Math.max(1, contextTokens / Math.max(1, estimate))
  const uncuttable = estimate - sizeOf(messages)
  if (uncuttable >= window) return undefined
  return {
    room: Math.max(window * threshold - uncuttable, window * Math.min(MIN_SHARE, threshold / 2)),
    sizeOf,
    isTask,
  }
}

function tokensOf(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + estimateTokens(message), 0)
}

function keyOf(part: Content): string {
  return part.type === 'text' ? part.text : part.data
}
