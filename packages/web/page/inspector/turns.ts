import type { LoggedEvent, Usage } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import { type Logs, subagentsOf } from '../../src/subagents.ts'
import { type Call, joinCalls } from '../calls.ts'

interface Timed {
  seq: number
  startedAt: number
  /** Undefined while it runs. */
  durationMs: number | undefined
}

/** One request, and its reply. */
export interface Step extends Timed {
  kind: 'step'
  number: number
  reply: EventOf<'assistant'>
  context: EventOf<'context'> | undefined
  /** What the request had beside the earlier conversation and the last step's results. */
  inputs: EventOf<'user' | 'notice' | 'history'>[]
}

export type Entry =
  | Step
  | (Timed & { kind: 'call'; call: Call; subagent: Subagent | undefined })
  /** The conversation was replaced. `requests` are those that a summary took. */
  | (Timed & { kind: 'reset'; event: EventOf<'history'>; requests: (Usage | undefined)[] })
  | (Timed & { kind: 'retry'; reason: string })

export interface Subagent {
  id: string
  /** Those that the call ran. None if its log is gone. */
  turns: Turn[]
}

export interface Turn {
  seq: number
  /** Undefined for what was done between two turns, such as /compact. */
  number: number | undefined
  prompt?: EventOf<'user'>
  startedAt: number
  endedAt: number
  entries: Entry[]
  end?: EventOf<'turn_end'>
}

export function turnsOf(events: readonly LoggedEvent[], logs: Logs): Turn[] {
  const calls = joinCalls(events)
  const subagents = subagentsOf(events)
  const turns: Turn[] = []
  const inputs: Step['inputs'] = []
  let context: Step['context']
  let open: Turn | undefined
  let turnCount = 0
  let stepCount = 0
  let summary: { startedAt: number; requests: Usage[] } | undefined

  function entryOf(event: LoggedEvent): Entry | undefined {
    const { seq, time } = event
    if (event.type === 'assistant') {
      const { durationMs } = event
      const timing = { seq, startedAt: time - durationMs, durationMs }
      return { kind: 'step', ...timing, number: ++stepCount, reply: event, context, inputs: inputs.splice(0) }
    }
    if (event.type === 'history') {
      const startedAt = summary?.startedAt ?? time
      const requests = summary?.requests ?? (event.reason.includes('summarised') ? [undefined] : [])
      summary = undefined
      return { kind: 'reset', seq, startedAt, durationMs: time - startedAt, event, requests }
    }
    if (event.type === 'plugin') {
      const data = Object.fromEntries(Object.entries(event.data ?? {}))
      if (event.plugin === 'compaction/usage') {
        summary ??= { startedAt: time - (data.durationMs ?? 0), requests: [] }
        summary.requests.push({ input: data.input, output: data.output, cached: data.cached, cost: data.cost })
      }
      if (event.plugin !== 'models/retry') return undefined
      return { kind: 'retry', seq, startedAt: time, durationMs: Number(data.delayMs), reason: String(data.reason) }
    }
    const call = event.type === 'call' && calls.get(event.id)
    if (!call) return undefined
    const { result } = call
    const id = subagents.get(call.event.id)
    const subagent = id ? subagentOf(id, call, logs) : undefined
    const startedAt = result ? result.time - result.durationMs : time
    return { kind: 'call', seq, startedAt, durationMs: result?.durationMs, call, subagent }
  }

  function begin({ seq, time }: LoggedEvent, number?: number): Turn {
    const turn = { seq, number, startedAt: time, endedAt: time, entries: [] }
    turns.push(turn)
    stepCount = 0
    return turn
  }

  for (const event of events) {
    if (event.type === 'turn_start') open = begin(event, ++turnCount)
    if (event.type === 'context') context = event
    if (event.type === 'user' || event.type === 'notice' || event.type === 'history') inputs.push(event)
    const entry = entryOf(event)
    if (entry) open ??= begin(event)
    if (!open || !(entry || open.number)) continue
    if (entry) open.entries.push(entry)
    if (entry && !open.number) open.startedAt = Math.min(open.startedAt, entry.startedAt)
    if (event.type === 'user') open.prompt ??= event
    const subagentEnds = entry?.kind === 'call' ? (entry.subagent?.turns.map(({ endedAt }) => endedAt) ?? []) : []
    open.endedAt = Math.max(open.endedAt, event.time, ...subagentEnds)
    if (event.type === 'turn_end') {
      open.end = event
      open = undefined
    }
  }
  return turns
}

function subagentOf(id: string, { event, result }: Call, logs: Logs): Subagent {
  // Two sessions may each have sent to the other.
  const { [id]: events = [], ...others } = logs
  const isDuringCall = ({ startedAt }: Turn) => startedAt >= event.time && startedAt <= (result?.time ?? Infinity)
  return { id, turns: turnsOf(events, others).filter(isDuringCall) }
}

/** A turn's entries, with those of its subagents at every depth. */
export function allEntries({ entries }: Turn): Entry[] {
  return entries.flatMap((entry) => [entry, ...subagentTurns(entry).flatMap(allEntries)])
}

export function subagentTurns(entry: Entry): Turn[] {
  return (entry.kind === 'call' && entry.subagent?.turns) || []
}
