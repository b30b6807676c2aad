import type { LoggedEvent } from '@tackle/host'
import { useMemo, useState } from 'preact/hooks'
import { type Logs, subagentsOf } from '../../src/subagents.ts'
import { get } from '../api.ts'
import { Problem } from '../parts.tsx'
import { useKeptPlace } from '../place.ts'
import { useLoaded } from '../requests.ts'
import { words } from '../words/inspector.ts'
import { Timeline } from './timeline.tsx'
import { Totals } from './totals.tsx'
import { turnsOf } from './turns.ts'

const TURNS_AT_A_TIME = 30

interface InspectorProps {
  session: { id: string; events: readonly LoggedEvent[] } | undefined
  /** Rises every few seconds. */
  polls: number
}

export function Inspector({ session, polls }: InspectorProps) {
  if (!session?.events.some(({ type }) => type === 'turn_start')) return <p class="empty">{words.empty}</p>
  return <Turns key={session.id} id={session.id} events={session.events} polls={polls} />
}

function Turns({ id, events, polls }: { id: string; events: readonly LoggedEvent[]; polls: number }) {
  const [shown, setShown] = useState(TURNS_AT_A_TIME)
  const keepPlace = useKeptPlace(shown)
  function showEarlier({ currentTarget }: { currentTarget: HTMLElement }) {
    keepPlace(currentTarget.nextElementSibling)
    setShown(shown + TURNS_AT_A_TIME)
  }
  const { value: logs, error } = useSubagentLogs(id, events, polls)
  return useMemo(() => {
    const turns = turnsOf(events, logs ?? {})
    return (
      <div class="page">
        <div class="column wide inspector">
          <Problem text={error?.message} />
          <Totals turns={turns} />
          {turns.length > shown && (
            <button type="button" class="earlier" onClick={showEarlier}>
              {words.earlier}
            </button>
          )}
          {turns.slice(-shown).map((turn) => (
            <Timeline key={turn.seq} turn={turn} />
          ))}
        </div>
      </div>
    )
  }, [events, logs, error, shown])
}

/** A subagent's events are not in its parent's stream, so they are read again while one works and when it ends. */
function useSubagentLogs(id: string, events: readonly LoggedEvent[], polls: number) {
  const { begun, ended } = useMemo(() => {
    const calls = subagentsOf(events)
    return { begun: calls.size, ended: events.filter((event) => event.type === 'result' && calls.has(event.id)).length }
  }, [events])
  const load = async () => (await get<{ logs: Logs }>(`/sessions/${encodeURIComponent(id)}/subagents`)).logs
  return useLoaded(async (): Promise<Logs> => (begun > 0 ? load() : {}), [begun, ended, begun > ended && polls])
}
