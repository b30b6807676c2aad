import type { LoggedEvent } from '@tackle/host'
import { type Mark, markOf } from '@tackle/runtime/marks'
import { useMemo, useRef, useState } from 'preact/hooks'
import type { Status } from '../../src/protocol.ts'
import { type Call, joinCalls } from '../calls.ts'
import { reveal, textOf } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Warning } from '../parts.tsx'
import { useKeptPlace } from '../place.ts'
import type { FollowedSession } from '../session.ts'
import { words } from '../words/chat.ts'
import { words as historyWords } from '../words/history.ts'
import { CallRow } from './call-row.tsx'
import { Reply, UserMessage, Wait } from './messages.tsx'
import { type TurnActions, TurnEnd } from './turn-end.tsx'
import { type Stretch, splitIntoTurns } from './turns.ts'

const EVENTS_AT_A_TIME = 600

interface TranscriptProps {
  session: FollowedSession
  status: Status
  actions: TurnActions
}

export function Transcript({ session, status, actions }: TranscriptProps) {
  const { events, live } = session
  const [first, setFirst] = useState(() => Math.max(0, events.length - EVENTS_AT_A_TIME))
  const calls = useMemo(() => joinCalls(events), [events])
  const stretches = useMemo(() => splitIntoTurns(events), [events])
  const section = useRef<HTMLElement>(null)
  const keepPlace = useKeptPlace(first)
  const firstSeq = events[first]?.seq ?? 0
  const lastTurn = stretches.findLast(({ turn }) => turn !== undefined)
  const canGoBack = status.state === 'idle' && !status.demo

  function showEarlier() {
    keepPlace(section.current?.querySelector('.turn > *'))
    setFirst(Math.max(0, first - EVENTS_AT_A_TIME))
  }

  function drawRewind(turn: number, label: string) {
    return (
      <button type="button" class="quiet" title={label} onClick={() => actions.goBack({ kind: 'rewind', turn })}>
        <Icon name="history" />
      </button>
    )
  }

  function draw(event: LoggedEvent, { turn = 0, events: ofTurn }: Stretch) {
    const isLast = turn === lastTurn?.turn
    const call = event.type === 'call' ? calls.get(event.id) : undefined
    if (call) {
      const progress = status.state !== 'idle' && (isLast || turn === 0) ? live.progress : undefined
      return !call.parent && <CallRow key={event.seq} call={call} progress={progress} />
    }
    if (event.type === 'user') {
      const opensTurn = ofTurn.find(({ type }) => type === 'user') === event
      return (
        <div key={event.seq} class="sent">
          {canGoBack && turn > 0 && opensTurn && drawRewind(turn, historyWords.rewindHint)}
          <UserMessage content={event.content} />
        </div>
      )
    }
    if (event.type === 'turn_end') {
      const ended = { sessionId: session.id, turn, events: ofTurn, end: event, isLast }
      return <TurnEnd key={event.seq} ended={ended} status={status} actions={actions} />
    }
    const mark = markOf(event)
    if (!mark) return <Entry key={event.seq} event={event} />
    const turnsBefore = events.filter(({ type, seq }) => type === 'turn_start' && seq < event.seq).length
    const canTakeBack = canGoBack && lastTurn?.isRewound && event === session.last('history')
    return (
      <p key={event.seq} class="divider">
        <span>{describeMark(mark, turnsBefore)}</span>
        {canTakeBack && drawRewind(turnsBefore + 1, historyWords.takeBack)}
      </p>
    )
  }

  return (
    <section class="transcript" aria-label={words.conversation} ref={section}>
      {first > 0 && (
        <button type="button" class="earlier" onClick={showEarlier}>
          {words.earlier}
        </button>
      )}
      {stretches.map((stretch) => {
        const shown = stretch.events.filter(({ seq }) => seq >= firstSeq)
        if (shown.length === 0) return null
        return (
          <div key={stretch.events[0]?.seq} class={stretch.isRewound ? 'turn rewound' : 'turn'}>
            {shown.map((event) => draw(event, stretch))}
          </div>
        )
      })}
      {status.state === 'running' && <Streaming session={session} isCalling={hasOpenCall(events, calls)} />}
    </section>
  )
}

function hasOpenCall(events: readonly LoggedEvent[], calls: Map<string, Call>): boolean {
  const step = events.slice(events.findLastIndex(({ type }) => type === 'assistant' || type === 'turn_start'))
  return step.some((event) => event.type === 'call' && !calls.get(event.id)?.result)
}

function describeMark(mark: Mark, turnsBefore: number): string {
  if (mark.kind === 'plan') return mark.active ? words.planBegan : words.planEnded
  if (mark.kind === 'rewind') return mark.turn > turnsBefore ? historyWords.returned : historyWords.rewound(mark.turn)
  const describe = mark.kind === 'undo' ? historyWords.undid : historyWords.redid
  return describe(mark.turn, reveal(mark.files.join(', ')))
}

function Entry({ event }: { event: LoggedEvent }) {
  return useMemo(() => drawEntry(event), [event])
}

function drawEntry(event: LoggedEvent) {
  switch (event.type) {
    case 'assistant':
      return (
        <Reply reasoning={textOf(event.content, 'reasoning')} text={textOf(event.content)} isStopped={event.stopped} />
      )
    case 'warning':
      return (
        <Warning>
          <p>{event.text}</p>
        </Warning>
      )
    case 'history':
      return <p class="divider">{words.shorterHistory(event.reason)}</p>
    case 'context':
      if (event.reason === 'start') return null
      return <p class="divider">{event.reason === 'model' ? words.switchedTo(event.model) : words.presetReloaded}</p>
    default:
      return null
  }
}

function Streaming({ session, isCalling }: { session: FollowedSession; isCalling: boolean }) {
  const { reasoning, text, retry } = session.live
  return (
    <>
      <Reply reasoning={reasoning} text={text} isThinking={!text} />
      {!isCalling && (
        <Wait since={session.waitsSince} retry={retry && { at: session.retriesAt, reason: retry.reason }} />
      )}
    </>
  )
}
