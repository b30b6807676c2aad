import type { LoggedEvent, Usage } from '@tackle/host'
import { useMemo, useState } from 'preact/hooks'
import { type Call, joinCalls, titleOf } from '../calls.ts'
import { PlainCall } from '../cards/outcome.tsx'
import { count, formatDuration, formatNumber, reveal, textOf } from '../format.ts'
import { Capped, Fold, Problem } from '../parts.tsx'
import { StepDetails } from './step-details.tsx'
import { type Step, type Turn, turnsOf } from './steps.ts'

const FIRST_STEPS = 100
const TURNS_AT_A_TIME = 30

export function Inspector({ events }: { events: readonly LoggedEvent[] }) {
  const [shown, setShown] = useState(TURNS_AT_A_TIME)
  return useMemo(() => {
    const calls = joinCalls(events)
    const turns = turnsOf(events, calls)
    if (turns.length === 0) return <p class="empty">Open a chat to see each request, call and result on a timeline.</p>
    return (
      <div class="page">
        <div class="column wide inspector">
          <Totals steps={turns.flatMap((turn) => turn.steps)} calls={[...calls.values()]} />
          {turns.length > shown && (
            <button type="button" class="earlier" onClick={() => setShown(shown + TURNS_AT_A_TIME)}>
              Show earlier turns
            </button>
          )}
          {turns.slice(-shown).map((turn) => (
            <Timeline key={turn.number} turn={turn} />
          ))}
        </div>
      </div>
    )
  }, [events, shown])
}

function Totals({ steps, calls }: { steps: Step[]; calls: Call[] }) {
  const sum = (key: keyof Usage) => steps.reduce((total, { reply }) => total + reply.usage[key], 0)
  const figures = {
    Steps: steps.length,
    'Model time': formatDuration(steps.reduce((total, { reply }) => total + reply.durationMs, 0)),
    'Tokens in': formatNumber(sum('input')),
    'Tokens out': formatNumber(sum('output')),
    'Cache hits': `${Math.round((100 * sum('cached')) / (sum('input') || 1))}%`,
  }
  const uses = new Map<string, number>()
  for (const { event } of calls) uses.set(event.name, (uses.get(event.name) ?? 0) + 1)
  return (
    <section class="totals" aria-label="Totals">
      <dl>
        {Object.entries(figures).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p>
        {uses.size === 0 ? 'No tool was called' : 'Called'}
        {[...uses].map(([name, times]) => (
          <span class="tag">
            {reveal(name)} × {times}
          </span>
        ))}
      </p>
    </section>
  )
}

function Timeline({ turn }: { turn: Turn }) {
  const { number, prompt, steps, end, startedAt, endedAt } = turn
  return (
    <section class="timeline">
      <h2>
        <b>Turn {number}</b>
        <span class="title">{prompt && textOf(prompt.content).slice(0, 200)}</span>
        <small>
          {[count(steps.length, 'step'), formatDuration(endedAt - startedAt), end?.outcome ?? 'unfinished'].join(' · ')}
        </small>
      </h2>
      <Capped items={steps} limit={FIRST_STEPS}>
        {(shown) => shown.map((step, index) => <StepRows key={step.reply.seq} turn={turn} step={step} index={index} />)}
      </Capped>
      <Problem text={end?.error} />
    </section>
  )
}

function StepRows({ turn, step, index }: { turn: Turn; step: Step; index: number }) {
  const { usage, time, durationMs } = step.reply
  const tokens = `${formatNumber(usage.input)} in · ${formatNumber(usage.cached)} cached · ${formatNumber(usage.output)} out`
  const stepRow = { turn, name: `Step ${index + 1}`, title: tokens, startedAt: time - durationMs, durationMs }
  return (
    <>
      <Fold class="span step" summary={<Span {...stepRow} />}>
        {() => <StepDetails step={step} />}
      </Fold>
      {step.calls.map((call) => {
        const { event, result, parent } = call
        const row = {
          turn,
          name: event.name,
          title: titleOf(call),
          startedAt: result ? result.time - result.durationMs : event.time,
        }
        const kind = `span tool ${result?.ok === false ? 'failed' : ''} ${parent ? 'inner' : ''}`
        return (
          <Fold key={event.seq} class={kind} summary={<Span {...row} durationMs={result?.durationMs} />}>
            {() => <PlainCall args={event.args} result={result} />}
          </Fold>
        )
      })}
    </>
  )
}

interface SpanProps {
  turn: Turn
  name: string
  title: string
  startedAt: number
  /** Undefined while it runs. */
  durationMs: number | undefined
}

function Span({ turn, name, title, startedAt, durationMs }: SpanProps) {
  const share = (ms: number) => `${Math.max(0, (100 * ms) / (turn.endedAt - turn.startedAt || 1))}%`
  const bar = { left: share(startedAt - turn.startedAt), width: share(durationMs ?? turn.endedAt - startedAt) }
  return (
    <>
      <span class="label">
        <b>{reveal(name)}</b> {reveal(title)}
      </span>
      <span class="track">
        <i style={bar} />
      </span>
      <small>{durationMs === undefined ? '…' : formatDuration(durationMs)}</small>
    </>
  )
}
