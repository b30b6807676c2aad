import type { LoggedEvent } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import type { LiveState } from '@tackle/runtime/live-state'
import { useMemo, useState } from 'preact/hooks'
import { type Call, joinCalls } from '../calls.ts'
import { Markdown } from '../cards/markdown.tsx'
import { count, formatDuration, formatNumber, textOf } from '../format.ts'
import { Icon } from '../icon.tsx'
import { CopyButton, Fold, Problem, Warning } from '../parts.tsx'
import type { FollowedSession } from '../session.ts'
import { CallRow } from './call-row.tsx'

const EVENTS_AT_A_TIME = 600

export function Transcript({ session, onUndo }: { session: FollowedSession; onUndo(): void }) {
  const { events, live, status } = session
  const [first, setFirst] = useState(() => Math.max(0, events.length - EVENTS_AT_A_TIME))
  const calls = useMemo(() => joinCalls(events), [events])
  const isIdle = status?.state === 'idle'
  const undoable = isIdle && !status.demo ? session.last('turn_end') : undefined

  function draw(event: LoggedEvent) {
    const call = event.type === 'call' ? calls.get(event.id) : undefined
    if (call)
      return !call.parent && <CallRow key={event.seq} call={call} progress={isIdle ? undefined : live.progress} />
    if (event.type === 'turn_end') {
      return <TurnEnd key={event.seq} end={event} onUndo={event === undoable ? onUndo : undefined} />
    }
    return <Entry key={event.seq} event={event} />
  }

  return (
    <section class="transcript" aria-label="Conversation">
      {first > 0 && (
        <button type="button" class="earlier" onClick={() => setFirst(Math.max(0, first - EVENTS_AT_A_TIME))}>
          Show earlier messages
        </button>
      )}
      {events.slice(first).map(draw)}
      {status?.state === 'running' && <Streaming live={live} isCalling={hasOpenCall(events, calls)} />}
      {status?.queued.map((text) => (
        <div class="message user queued">
          {text}
          <small>{isIdle ? 'Goes with your next message' : 'Queued for the next step'}</small>
        </div>
      ))}
    </section>
  )
}

function hasOpenCall(events: readonly LoggedEvent[], calls: Map<string, Call>): boolean {
  const step = events.slice(events.findLastIndex(({ type }) => type === 'assistant' || type === 'turn_start'))
  return step.some((event) => event.type === 'call' && !calls.get(event.id)?.result)
}

function Entry({ event }: { event: LoggedEvent }) {
  return useMemo(() => drawEntry(event), [event])
}

function drawEntry(event: LoggedEvent) {
  switch (event.type) {
    case 'user':
      return <div class="message user">{textOf(event.content) || '(an image)'}</div>
    case 'assistant':
      return <Reply reasoning={textOf(event.content, 'reasoning')} text={textOf(event.content)} />
    case 'warning':
      return (
        <Warning>
          <p>{event.text}</p>
        </Warning>
      )
    case 'history':
      return <p class="divider">The model now has a shorter history ({event.reason})</p>
    case 'context':
      if (event.reason === 'start') return null
      return (
        <p class="divider">{event.reason === 'model' ? `Switched to ${event.model}` : 'The preset was reloaded'}</p>
      )
    default:
      return null
  }
}

function Reply({ reasoning, text, isThinking = false }: { reasoning: string; text: string; isThinking?: boolean }) {
  return (
    <>
      {reasoning && (
        <Fold class="reasoning" summary="Reasoning" startsOpen={isThinking}>
          {() => <p class="literal">{reasoning.trim()}</p>}
        </Fold>
      )}
      {text.trim() && (
        <div class="message assistant">
          <Markdown text={text} />
        </div>
      )}
    </>
  )
}

function Streaming({ live: { reasoning, text, retry }, isCalling }: { live: LiveState; isCalling: boolean }) {
  const label = retry && `Trying again in ${formatDuration(retry.delayMs)}: ${retry.reason}`
  return (
    <>
      <Reply reasoning={reasoning} text={text} isThinking={!text} />
      {!isCalling && <p class="working">{label ?? 'Working'}</p>}
    </>
  )
}

function TurnEnd({ end, onUndo }: { end: EventOf<'turn_end'>; onUndo: (() => void) | undefined }) {
  const canUndo = onUndo !== undefined
  return useMemo(() => {
    const tokens = end.usage.input + end.usage.output
    const facts = [end.outcome === 'cancelled' && 'Stopped', count(end.steps, 'step')]
    return (
      <>
        <Problem text={end.error} />
        <div class="turn-end">
          <span>{[...facts, tokens > 0 && `${formatNumber(tokens)} tokens`].filter(Boolean).join(' · ')}</span>
          {end.text && <CopyButton text={end.text} />}
          {canUndo && (
            <button type="button" class="quiet" title="Restore the files that were last changed" onClick={onUndo}>
              <Icon name="undo" /> Undo
            </button>
          )}
        </div>
      </>
    )
  }, [end, canUndo])
}
