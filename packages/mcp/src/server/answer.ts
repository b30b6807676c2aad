import type { Agent, Answer, Question } from '@tackle/host'

/**
 * The client asks its own user about each call that it makes. It cannot know which ones reach secrets or tackle's own
 * limits, and it never sees those of a subagent.
 */
export function answerForClient({ sensitive, call }: Question, served: Agent | undefined): Answer {
  if (sensitive) return { choice: 'no', note: 'Protected paths are refused over MCP.' }
  const isSeen =
    !call || served?.session.recentEvents.findLast((event) => event.type === 'call' && event.id === call.id)
  return isSeen ? { choice: 'once' } : { choice: 'no', note: "Over MCP nobody can approve a subagent's call." }
}
