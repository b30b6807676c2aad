import { formatCost } from '@tackle/plumbing/cost'
import { formatDuration, formatNumber, reveal } from '../format.ts'
import { words } from '../words/inspector.ts'
import { spendingOfTurn, sum, tokensOf } from './spending.ts'
import { allEntries, type Turn } from './turns.ts'

export function Totals({ turns }: { turns: Turn[] }) {
  const entries = turns.flatMap(allEntries)
  const spent = sum(turns.map(spendingOfTurn))
  const { input, output, cached, cost, unreported, lacksPrice } = spent
  const isUnknown = unreported > 0 && tokensOf(spent) === 0
  const modelMs = entries
    .filter(({ kind }) => kind === 'step' || kind === 'reset')
    .reduce((total, { durationMs = 0 }) => total + durationMs, 0)
  const figures = {
    [words.steps]: entries.filter(({ kind }) => kind === 'step').length,
    [words.modelTime]: formatDuration(modelMs),
    [words.tokensIn]: bounded(input, formatNumber, unreported > 0),
    [words.tokensOut]: bounded(output, formatNumber, unreported > 0),
    [words.cacheHits]: isUnknown ? words.unknown : `${Math.round((100 * cached) / (input || 1))}%`,
    [words.cost]: bounded(cost, formatCost, unreported > 0 || lacksPrice),
  }
  const names = entries.flatMap((entry) => (entry.kind === 'call' ? entry.call.event.name : []))
  const uses = new Map<string, number>()
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1)
  return (
    <section class="totals" aria-label={words.totals}>
      <dl>
        {Object.entries(figures).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {unreported > 0 && <p>{words.unreported(unreported)}</p>}
      <p>
        {uses.size === 0 ? words.noCalls : words.called}
        {[...uses].map(([name, times]) => (
          <span class="tag">
            {reveal(name)} × {times}
          </span>
        ))}
      </p>
    </section>
  )
}

/** A sum that lacks some of its parts is only a lower bound. */
function bounded(value: number, format: (value: number) => string, isPartial: boolean): string {
  if (!isPartial) return format(value)
  return value === 0 ? words.unknown : `≥ ${format(value)}`
}
