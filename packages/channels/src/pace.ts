import { setTimeout as sleep } from 'node:timers/promises'
import type { Rate } from './channel-type.ts'

/** Keeps the messages to one destination in order and within its rates. */
export class Pace {
  private readonly sentAt: number[] = []
  private last: Promise<unknown> = Promise.resolve()
  private readonly rates: Rate[]

  constructor(rates: Rate[]) {
    this.rates = rates
  }

  /** Runs `work` after all earlier work, so that the pieces of two messages do not mix. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(work)
    this.last = result.catch(() => {})
    return result
  }

  /** Makes a request once the rates allow one more. */
  async paced<T>(request: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const freeAt = this.rates.map(({ count, perMs }) => (this.sentAt.at(-count) ?? -Infinity) + perMs)
    const waitMs = Math.max(...freeAt) - performance.now()
    if (waitMs > 0) await sleep(Math.ceil(waitMs), undefined, { signal })
    try {
      return await request()
    } finally {
      // The end of a request is the latest moment at which the service can have counted it.
      this.sentAt.push(performance.now())
      if (this.sentAt.length > Math.max(0, ...this.rates.map(({ count }) => count))) this.sentAt.shift()
    }
  }
}

/** One for the process, since each scheduled run loads the plugin anew. */
const paces = new Map<string, Pace>()

export function paceOf(key: string, rates: Rate[] = []): Pace {
  const pace = paces.get(key) ?? new Pace(rates)
  paces.set(key, pace)
  return pace
}
