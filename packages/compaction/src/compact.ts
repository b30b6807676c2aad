import { type Agent, BYTES_PER_TOKEN, type Content, type Message, textOf } from '@tackle/host'
import { type Budget, budgetOf } from './budget.ts'
import { instructionsIn, instructionsToCarry } from './instructions.ts'
import { summarise } from './summary.ts'
import { clipContent, clipToFit, dropOutput, recentStart } from './trim.ts'

/** Shares of the room. Together they are about what is left after a compaction. */
const SHARES = { recent: 0.3, summary: 0.2, requests: 0.1 }
const TARGET_SHARE = SHARES.recent + SHARES.summary + SHARES.requests
const INSTRUCTIONS_SHARE = 0.3
const TRANSCRIPT_SHARE = 0.7
/** A request that the server refused has to shrink, whatever our estimate says. */
const SHARE_AFTER_OVERFLOW = 0.6
const MAX_SUMMARY_TOKENS = 4000

export interface CompactOptions {
  cause: 'full' | 'overflow' | 'asked'
  threshold: number
  focus?: string | undefined
  signal: AbortSignal
}

/** Shortens the conversation, if there is need and a way. Says what it did. */
export async function compact(agent: Agent, options: CompactOptions): Promise<string | undefined> {
  const { cause, threshold } = options
  const original = agent.session.messages
  const usual = budgetOf(agent, threshold)
  if (!usual) return undefined
  const { sizeOf } = usual
  const size = sizeOf(original)
  if (cause === 'full' && size <= usual.room) return undefined
  const room = Math.min(usual.room, cause === 'overflow' ? size * SHARE_AFTER_OVERFLOW : size)
  const budget = { ...usual, room }

  const start = recentStart(original, room * SHARES.recent, budget)
  const [old, recent] = [original.slice(0, start), original.slice(start)]
  const steps: string[] = []
  let messages = [...original]
  const take = (shorter: Message[], step: string) => {
    if (sizeOf(shorter) >= sizeOf(messages)) return
    messages = shorter
    steps.push(step)
  }

  const instructions = instructionsIn(agent, original)
  const trimmed = old.map((message) => (instructions.has(message) ? message : dropOutput(message)))
  take([...trimmed, ...recent], 'dropped old tool output')
  const needsSummary = sizeOf(messages) > room * TARGET_SHARE && sizeOf(trimmed) > room * SHARES.summary
  if ((needsSummary || cause === 'asked') && old.some(({ role }) => role === 'assistant')) {
    const summary = await summarise(agent, old, {
      ...options,
      summaryBytes: Math.min(room * SHARES.summary, MAX_SUMMARY_TOKENS) * BYTES_PER_TOKEN,
      transcriptBytes: (cause === 'overflow' ? room : usual.room) * TRANSCRIPT_SHARE * BYTES_PER_TOKEN,
    })
    const [first = [], ...later] = requestsToKeep(agent, recent, budget)
    const carried = instructionsToCarry(agent, recent, room * INSTRUCTIONS_SHARE)
    const opening = [...first, summary, ...carried, ...later.flat()]
    take(prepend(opening, recent), `summarised ${old.length} earlier messages`)
  }
  take(clipToFit(messages, budget), 'cut the longest messages')

  if (steps.length === 0) return undefined
  const report = `${steps.join(', ')} (about ${size - sizeOf(messages)} tokens)`
  agent.replaceHistory(messages, report)
  return report
}

/** The user's own words outlast a summary: the first message, this turn's, and as many of the latest as fit. */
function requestsToKeep({ session }: Agent, recent: Message[], { room, sizeOf, isTask }: Budget): Content[][] {
  const tokens = room * SHARES.requests
  const stillThere = new Set(
    recent.flatMap(({ role, content }) => (role === 'user' ? content.map((p) => textOf([p])) : [])),
  )
  const [first, ...later] = Array.from(session.eventsOf('user'), ({ content }) => content)
    .filter((content) => !content.every((part) => stillThere.has(textOf([part]))))
    .map((content) => content.map((part) => (isTask(part) ? part : clipContent(part, tokens * BYTES_PER_TOKEN))))
  let left = tokens
  const latest = later.reverse().filter((content) => {
    left -= sizeOf([{ role: 'user', content }])
    return left >= 0 || content.some(isTask)
  })
  return first ? [first, ...latest.reverse()] : []
}

/** Some chat templates insist that the roles alternate. */
function prepend(content: Content[], messages: Message[]): Message[] {
  const [next, ...rest] = messages
  if (next?.role === 'user') return [{ role: 'user', content: [...content, ...next.content] }, ...rest]
  return [{ role: 'user', content }, ...messages]
}
