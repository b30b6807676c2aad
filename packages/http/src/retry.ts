import { setTimeout as sleep } from 'node:timers/promises'
import { ApiError } from './api-error.ts'
import type { Limits } from './limits.ts'

const MAX_DOUBTFUL_RETRIES = 2

export interface RetryOptions {
  signal: AbortSignal
  onRetry(retry: { attempt: number; delayMs: number; reason: string }): void
}

/** Runs `work` until it succeeds, fails for good, or is out of retries. */
export async function withRetries<T>(work: () => Promise<T>, limits: Limits, options: RetryOptions): Promise<T> {
  let doubts = 0
  for (let attempt = 1; ; attempt++) {
    try {
      return await work()
    } catch (error) {
      options.signal.throwIfAborted()
      if (!(error instanceof ApiError) || (error.kind !== 'transient' && error.kind !== 'doubtful')) throw error
      const giveUp = (why: string) => new ApiError('unavailable', `${error.message} ${why}`, error.details)
      const asked = error.details.retryAfterMs
      if (asked !== undefined && asked > limits.maxRetryDelayMs) {
        const time = new Date(Date.now() + asked).toLocaleString()
        throw giveUp(`The limit resets in ${describeDuration(asked)}, at ${time}. Continue the session then.`)
      }
      if (attempt > limits.maxRetries || (error.kind === 'doubtful' && ++doubts > MAX_DOUBTFUL_RETRIES)) {
        throw attempt === 1 ? error : giveUp(`Gave up after ${attempt} tries.`)
      }
      const delayMs = Math.ceil(asked ?? backoff(attempt, limits))
      options.onRetry({ attempt, delayMs, reason: error.message })
      await sleep(delayMs, undefined, { signal: options.signal })
    }
  }
}

/** The jitter keeps agents that failed together from coming back together. */
function backoff(attempt: number, { retryDelayMs, maxRetryDelayMs }: Limits): number {
  return Math.min(retryDelayMs * 2 ** (attempt - 1), maxRetryDelayMs) * (1 - Math.random() / 4)
}

function describeDuration(ms: number): string {
  if (ms < 120_000) return `${Math.ceil(ms / 1000)} s`
  return ms < 7_200_000 ? `${Math.ceil(ms / 60_000)} minutes` : `${Math.round(ms / 3_600_000)} hours`
}
