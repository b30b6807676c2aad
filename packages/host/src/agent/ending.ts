import { listenersOf } from '../listeners.ts'
import type { Agent } from './agent.ts'

/** How often plugins may make one turn go on. */
const MAX_CONTINUATIONS = 8

/** Lets plugins see the answer with which a turn is about to end, and ask for more. */
export class TurnEnding {
  private readonly agent: Agent
  private continuations = 0

  constructor(agent: Agent) {
    this.agent = agent
  }

  /** Whether the turn goes on. If so, the model is about to be told why. */
  async isPutOff(answer: string, signal: AbortSignal): Promise<boolean> {
    const { agent } = this
    const requests: { id: string; text: string }[] = []
    for (const { row, call } of listenersOf(agent.mount.ctx, 'turn/ending')) {
      const text = await call(agent, answer, signal)
      signal.throwIfAborted()
      if (agent.stopReason !== undefined) throw new Error(agent.stopReason)
      if (typeof text === 'string' && text.trim()) requests.push({ id: row?.id ?? '', text })
    }
    const [first] = requests
    if (!first) return false
    if (this.continuations++ < MAX_CONTINUATIONS) {
      for (const { text } of requests) agent.inject(text)
      return true
    }
    const limit = `a turn is made to go on at most ${MAX_CONTINUATIONS} times`
    agent.warn(`The plugin "${first.id}" asks for more, but ${limit}. It said: ${first.text}`)
    return false
  }
}
