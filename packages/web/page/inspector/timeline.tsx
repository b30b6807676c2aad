import { formatCost } from '@tackle/plumbing/cost'
import { typedText } from '@tackle/runtime/attached-files'
import type { ComponentChildren } from 'preact'
import { titleOf } from '../calls.ts'
import { Json, PlainCall } from '../cards/outcome.tsx'
import { formatDuration, formatNumber, reveal } from '../format.ts'
import { Capped, Fold, Problem } from '../parts.tsx'
import { linkTo } from '../shell/route.ts'
import { words } from '../words/inspector.ts'
import { type Spending, spendingOfEntry, spendingOfTurn, tokensOf } from './spending.ts'
import { StepDetails } from './step-details.tsx'
import type { Entry, Subagent, Turn } from './turns.ts'

const FIRST_ENTRIES = 200

export function Timeline({ turn }: { turn: Turn }) {
  const { number, prompt, entries, end, startedAt, endedAt } = turn
  const facts = [
    words.stepCount(entries.filter(({ kind }) => kind === 'step').length),
    formatDuration(endedAt - startedAt),
    words.outcomes[end?.outcome ?? 'unfinished'],
  ]
  return (
    <section class="timeline">
      <h2>
        <b>{number ? words.turn(number) : words.betweenTurns}</b>
        <span class="title">{prompt && typedText(prompt.content).slice(0, 200)}</span>
        {number && <small>{facts.join(' · ')}</small>}
      </h2>
      <Rows entries={entries} scale={turn} depth={0} />
      <Problem text={end?.error} />
    </section>
  )
}

interface Placed {
  /** The turn whose length is the width of the track. */
  scale: Turn
  /** How many subagents down it is. */
  depth: number
}

function Rows({ entries, ...placed }: { entries: Entry[] } & Placed) {
  return (
    <Capped items={entries} limit={FIRST_ENTRIES}>
      {(shown) => shown.map((entry) => <Row key={entry.seq} entry={entry} {...placed} />)}
    </Capped>
  )
}

function Row({ entry, scale, depth }: { entry: Entry } & Placed) {
  const { name, title, style, drawBody } = looksOf(entry)
  const { startedAt, durationMs } = entry
  const share = (ms: number) => `${Math.min(100, Math.max(0, (100 * ms) / (scale.endedAt - scale.startedAt || 1)))}%`
  const endedAt = Math.min(scale.endedAt, startedAt + (durationMs ?? Infinity))
  const summary = (
    <>
      <span class="label" style={{ marginLeft: `${depth * 32}px` }} title={title}>
        <b>{reveal(name)}</b> {reveal(title)}
      </span>
      <span class="track">
        <i style={{ left: share(startedAt - scale.startedAt), width: share(endedAt - startedAt) }} />
      </span>
      <small>{durationMs === undefined ? '…' : formatDuration(durationMs)}</small>
    </>
  )
  return (
    <>
      <Fold class={`span ${style}`} summary={summary}>
        {drawBody}
      </Fold>
      {entry.kind === 'call' && entry.subagent && <SubagentRows {...entry.subagent} scale={scale} depth={depth + 1} />}
    </>
  )
}

function SubagentRows({ id, turns, scale, depth }: Subagent & Placed) {
  return (
    <div class="subagent">
      <p style={{ marginLeft: `${depth * 32}px` }}>
        <a href={linkTo({ tab: 'inspector', id })}>{words.subagent(id)}</a>{' '}
        {turns.map((turn) => describe(spendingOfTurn(turn))).join('; ')}
      </p>
      <Rows entries={turns.flatMap(({ entries }) => entries)} scale={scale} depth={depth} />
    </div>
  )
}

function looksOf(entry: Entry): { name: string; title: string; style: string; drawBody(): ComponentChildren } {
  switch (entry.kind) {
    case 'step':
      return {
        name: words.step(entry.number),
        title: describe(spendingOfEntry(entry)),
        style: 'step',
        drawBody: () => <StepDetails step={entry} />,
      }
    case 'call': {
      const { event, result, parent } = entry.call
      return {
        name: event.name,
        title: titleOf(entry.call),
        style: `tool ${result?.ok === false ? 'failed' : ''} ${parent ? 'inner' : ''}`,
        drawBody: () => <PlainCall args={event.args} result={result} />,
      }
    }
    case 'reset': {
      const { reason, messages } = entry.event
      const isSummary = entry.requests.length > 0
      return {
        name: isSummary ? words.summary : words.replacedHistory,
        title: isSummary ? describe(spendingOfEntry(entry)) : reason,
        style: 'reset',
        drawBody: () => (
          <div class="card">
            <pre class="result">{reason}</pre>
            <Json value={messages} />
          </div>
        ),
      }
    }
    case 'retry':
      return {
        name: words.retry,
        title: entry.reason,
        style: 'retried',
        drawBody: () => <pre class="card result">{entry.reason}</pre>,
      }
  }
}

function describe(spent: Spending): string {
  if (tokensOf(spent) === 0) return words.usageUnknown
  const tokens = words.tokens(formatNumber(spent.input), formatNumber(spent.cached), formatNumber(spent.output))
  return `${spent.unreported > 0 ? '≥ ' : ''}${tokens}${spent.lacksPrice ? '' : ` · ${formatCost(spent.cost)}`}`
}
