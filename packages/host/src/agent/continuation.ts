import type { StopReason } from '../models/adapter.ts'
import type { Agent } from './agent.ts'

const MAX_CONTINUATIONS = 3
const GO_ON = 'Your reply was cut off at the output limit. Go on from exactly where it stopped, and repeat nothing.'

/** Puts together an answer that the model's output limit has cut into pieces. */
export class Continuation {
  private readonly agent: Agent
  private readonly pieces: string[] = []

  constructor(agent: Agent) {
    this.agent = agent
  }

  /** The whole text that a reply ends. Undefined when it was cut: then the model is asked for the rest. */
  completedBy({ text, calls, stopReason }: { text: string; calls: unknown[]; stopReason: StopReason }) {
    if (stopReason !== 'length' || calls.length > 0) return [...this.pieces.splice(0), text].join('')
    if (this.pieces.push(text) > MAX_CONTINUATIONS) {
      const advice = 'Ask for less at a time, lower --effort, or raise the limit.'
      throw new Error(`The answer was cut off at the model's output limit ${this.pieces.length} times. ${advice}`)
    }
    this.agent.warn("The reply was cut off at the model's output limit, so the model is asked to go on.")
    this.agent.inject(GO_ON)
    return undefined
  }
}
