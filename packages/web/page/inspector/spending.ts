import type { Usage } from '@tackle/host'
import { type Entry, subagentTurns, type Turn } from './turns.ts'

/** What some requests used, as far as it is known. */
export interface Spending {
  input: number
  output: number
  cached: number
  cost: number
  /** How many reported no usage. */
  unreported: number
  /** Whether some of the tokens have no price. */
  lacksPrice: boolean
}

const NOTHING: Spending = { input: 0, output: 0, cached: 0, cost: 0, unreported: 0, lacksPrice: false }

export function tokensOf({ input, output }: Pick<Usage, 'input' | 'output'>): number {
  return input + output
}

/** No request takes no tokens, so the log's zeros mean that the server gave no count. */
function spendingOf(usage: Usage | undefined): Spending {
  if (!usage || tokensOf(usage) === 0) return { ...NOTHING, unreported: 1 }
  return { ...NOTHING, ...usage, cost: usage.cost ?? 0, lacksPrice: usage.cost === undefined }
}

export function sum(parts: Spending[]): Spending {
  const total = { ...NOTHING }
  for (const part of parts) {
    for (const key of ['input', 'output', 'cached', 'cost', 'unreported'] as const) total[key] += part[key]
    total.lacksPrice ||= part.lacksPrice
  }
  return total
}

/** A turn's own total also has the requests that left no entry, but a running or crashed turn has none. */
export function spendingOfTurn({ entries, end }: Turn): Spending {
  const itemised = sum(entries.map(spendingOfEntry))
  if (!end || tokensOf(end.usage) <= tokensOf(itemised)) return itemised
  return { ...spendingOf(end.usage), unreported: itemised.unreported }
}

export function spendingOfEntry(entry: Entry): Spending {
  if (entry.kind === 'step') return spendingOf(entry.reply.usage)
  if (entry.kind === 'reset') return sum(entry.requests.map(spendingOf))
  return sum(subagentTurns(entry).map(spendingOfTurn))
}
