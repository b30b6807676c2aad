import { hash } from 'node:crypto'
import type { Content } from '@tackle/host'
import { isObject } from '@tackle/plumbing'

/**
 * Counts calls that bring nothing new. A call is stale if a recent one had the same name, arguments and result, and
 * a run of stale calls is a streak. The count rises only when a call comes round again within the streak, so that
 * cycles of any shape add up, while going over the same files one more time does not.
 */
export class RepeatTracker {
  private readonly historySize: number
  private readonly recent: string[] = []
  private readonly streak = new Set<string>()
  private count = 1

  constructor(historySize: number) {
    this.historySize = historySize
  }

  /** The count that the call would reach by giving an old result again. */
  predict(call: string): number {
    return this.streak.has(call) ? this.count + 1 : 0
  }

  /** Gives the count after this call, which is 1 if it brought something new. */
  record(call: string, result: readonly Content[]): number {
    const outcome = digest([call, result])
    const isStale = this.recent.includes(outcome)
    if (this.recent.push(outcome) > this.historySize) this.recent.shift()
    if (isStale) return this.repeat(call)
    this.streak.clear()
    this.count = 1
    return this.count
  }

  /** Counts a call that is known to bring nothing new. */
  repeat(call: string): number {
    if (this.streak.size === 0 || this.streak.has(call)) this.count++
    this.streak.add(call)
    return this.count
  }
}

/** The same for calls that differ only in the order of their keys. */
export function fingerprint({ name, args }: { name: string; args: unknown }): string {
  return digest([name, args])
}

function digest(value: unknown): string {
  return hash('sha1', JSON.stringify(value, canonical), 'base64')
}

function canonical(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value)
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
}
