import type { Agent, Model, ModelError } from '@tackle/host'
import type { CompactOptions } from './compact.ts'
import { recordWindow, restoreWindow } from './window.ts'

/** One odd refusal must not leave a session with next to no room. */
const MIN_FIT = 0.25
/** A smaller request fits any window, so a refusal in unknown words has another cause. */
const MIN_SUSPECT_TOKENS = 8000

interface State {
  model: Model | undefined
  /** The share of the window that the last refused request took, by our estimate. */
  fit: number
  attempts: number
  /** Whether this request was already compacted on suspicion. */
  hasGuessed: boolean
}

/** Decides when a session is compacted. */
export class Compactor {
  private readonly config: { threshold: number; maxAttempts: number; atTokens?: number | undefined }
  private readonly windowOf: (agent: Agent) => number | undefined

  constructor(config: Compactor['config'], windowOf: Compactor['windowOf']) {
    this.config = config
    this.windowOf = windowOf
  }

  /** What is known of the agent's model. It starts afresh when the model changes. */
  track(agent: Agent): State {
    const state = agent.session.state<State>('compaction', () => ({
      model: undefined,
      fit: 1,
      attempts: 0,
      hasGuessed: false,
    }))
    if (state.model === agent.model) return state
    restoreWindow(agent, this.windowOf(agent))
    return Object.assign(state, { model: agent.model, fit: 1 })
  }

  async beforeRequest(agent: Agent, signal: AbortSignal): Promise<void> {
    Object.assign(this.track(agent), { attempts: 0, hasGuessed: false })
    const isFull = agent.contextTokens > agent.contextWindow * this.threshold(agent)
    if (isFull) await this.compact(agent, { cause: 'full', signal })
  }

  /** Whether the request is now smaller, and worth making again. */
  async afterError(agent: Agent, error: ModelError, signal: AbortSignal): Promise<boolean> {
    const state = this.track(agent)
    const isSuspect = error.kind === 'maybe_overflow' && !state.hasGuessed && agent.contextTokens > MIN_SUSPECT_TOKENS
    if (!(error.overflow || isSuspect) || ++state.attempts > this.config.maxAttempts) return false
    if (isSuspect) {
      state.hasGuessed = true
      return (await this.compact(agent, { cause: 'overflow', signal })) !== undefined
    }
    if (error.contextWindow) recordWindow(agent, this.windowOf(agent))
    // The server may count more tokens than we do, or have a smaller window and not name it.
    state.fit = Math.max(MIN_FIT, Math.min(1, agent.contextTokens / agent.contextWindow))
    if (await this.compact(agent, { cause: 'overflow', signal })) return true
    agent.warn('Nothing more can be cut. Send a shorter message, use fewer tools, or choose a larger model.')
    return false
  }

  async compact(agent: Agent, options: Omit<CompactOptions, 'threshold'>): Promise<string | undefined> {
    const { compact } = await import('./compact.ts')
    return compact(agent, { ...options, threshold: this.threshold(agent) })
  }

  private threshold(agent: Agent): number {
    const { threshold, atTokens = Infinity } = this.config
    return Math.min(threshold * this.track(agent).fit, atTokens / agent.contextWindow)
  }
}
