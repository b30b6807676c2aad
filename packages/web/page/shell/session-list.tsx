import { Fragment } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { SessionFilter } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { Icon } from '../icon.tsx'
import { Problem } from '../parts.tsx'
import { useKeptPlace } from '../place.ts'
import { useLoaded } from '../requests.ts'
import { language } from '../words/language.ts'
import { words } from '../words/shell.ts'
import type { Route } from './route.ts'
import { SessionRow } from './session-row.tsx'

const SESSIONS_AT_A_TIME = 100
/** A search reads every log, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250
const DAY = new Intl.DateTimeFormat(language, { dateStyle: 'medium' })

export interface SessionListProps {
  route: Route
  /** The list is loaded again when one of these changes, unless it shows a search. */
  refreshOn: unknown[]
  /** Gets the title of the session on show. */
  onTitle(session: { id: string; title: string }): void
  onClose(): void
}

export function SessionList({ route, refreshOn, onTitle, onClose }: SessionListProps) {
  const [limit, setLimit] = useState(SESSIONS_AT_A_TIME)
  const [filter, setFilter] = useState<SessionFilter>({})
  const [changes, setChanges] = useState(0)
  const isFiltered = Object.values(filter).some(Boolean)
  const { value, error } = useLoaded(
    () => api.sessions(limit, filter),
    [limit, filter, changes, !isFiltered && refreshOn.join()],
  )
  const sessions = value?.sessions
  const current = sessions?.find(({ id }) => id === route.id)
  const keepPlace = useKeptPlace(sessions?.length)

  useEffect(() => current && onTitle(current), [current?.id, current?.title])

  function showOlder({ currentTarget }: { currentTarget: HTMLElement }) {
    keepPlace(currentTarget.previousElementSibling?.querySelector('a'))
    setLimit(limit + SESSIONS_AT_A_TIME)
  }

  return (
    <>
      <Search onFilter={setFilter} />
      <nav aria-label={words.sessions}>
        {isFiltered && <Problem text={error?.message} />}
        {sessions?.length === 0 && <p class="hint">{isFiltered ? words.noMatches : words.noChats}</p>}
        {sessions?.map((session, index) => {
          const day = nameOfDay(session.updatedAt)
          const previous = sessions[index - 1]
          return (
            <Fragment key={session.id}>
              {(!previous || nameOfDay(previous.updatedAt) !== day) && <h2 class="day">{day}</h2>}
              <SessionRow session={session} route={route} onOpen={onClose} onChanged={() => setChanges(changes + 1)} />
            </Fragment>
          )
        })}
        {sessions?.length === limit && (
          <button type="button" class="quiet" onClick={showOlder}>
            {words.older}
          </button>
        )}
      </nav>
    </>
  )
}

function Search({ onFilter }: { onFilter(filter: SessionFilter): void }) {
  const [typed, setTyped] = useState<SessionFilter>()
  const [showsDates, setShowsDates] = useState(false)

  useEffect(() => {
    const timer = typed && setTimeout(() => onFilter(typed), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed])

  const field = (name: keyof SessionFilter) => ({
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      setTyped({ ...typed, [name]: currentTarget.value.trim() }),
  })

  function toggleDates() {
    setShowsDates(!showsDates)
    setTyped({ q: typed?.q })
  }

  return (
    <search class="search">
      <input type="search" aria-label={words.search} placeholder={words.search} {...field('q')} />
      <button type="button" class="quiet" title={words.dates} aria-pressed={showsDates} onClick={toggleDates}>
        <Icon name="calendar" />
      </button>
      {showsDates &&
        (['since', 'until'] as const).map((name) => (
          <label>
            {words[name]} <input type="date" max="9999-12-31" {...field(name)} />
          </label>
        ))}
    </search>
  )
}

function nameOfDay(time: string): string {
  const day = DAY.format(new Date(time))
  const other = new Date()
  if (day === DAY.format(other)) return words.today
  other.setDate(other.getDate() - 1)
  return day === DAY.format(other) ? words.yesterday : day
}
