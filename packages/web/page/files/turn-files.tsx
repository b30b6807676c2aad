import type { LoggedEvent } from '@tackle/host'
import { api } from '../api.ts'
import { drawView } from '../cards/views.tsx'
import type { EndedTurn } from '../chat/turn-end.tsx'
import { reveal, textOf } from '../format.ts'
import { Fold, Problem } from '../parts.tsx'
import { useLoaded } from '../requests.ts'
import { words } from '../words/files.ts'
import { words as historyWords } from '../words/history.ts'
import { FileCard } from './file-card.tsx'
import { mentionedPaths } from './mentions.ts'

const MAX_CREATED = 100

/** What a turn and its subagents changed, and a card for each file that it made or names. */
export function TurnFiles({ ended, hasChanges }: { ended: EndedTurn; hasChanges: boolean }) {
  const { value } = useLoaded(() => loadFiles(ended, hasChanges), [hasChanges])
  if (!value) return null
  const { changed, offered } = value
  const summary = (
    <>
      <b>{historyWords.changed}</b>
      <span class="title">{reveal(changed.join(', '))}</span>
    </>
  )
  return (
    <>
      {changed.length > 0 && (
        <Fold class="changes" summary={summary} startsOpen={changed.some((path) => !showsDiffOf(path, ended.events))}>
          {() => <TurnDiff ended={ended} />}
        </Fold>
      )}
      {offered.length > 0 && (
        <ul class="file-cards" aria-label={words.files}>
          {offered.map((file) => (
            <FileCard key={file.path} sessionId={ended.sessionId} file={file} />
          ))}
        </ul>
      )}
    </>
  )
}

function TurnDiff({ ended: { sessionId, turn } }: { ended: EndedTurn }) {
  const { value, error } = useLoaded(() => api.diff(sessionId, turn), [])
  return value?.diff ? drawView({ kind: 'diff', diff: value.diff }) : <Problem text={error?.message} />
}

async function loadFiles({ sessionId, turn, events, end }: EndedTurn, hasChanges: boolean) {
  const planned = hasChanges ? (await api.plannedFiles(sessionId, 'undo', turn)).files : []
  const created = planned.filter(({ action }) => action === 'remove').slice(0, MAX_CREATED)
  const answer = events.findLast((event) => event.type === 'assistant')
  const paths = [...mentionedPaths(textOf(answer?.content ?? [])), ...created.map(({ path }) => path)]
  const firstCall = events.find(({ type }) => type === 'call')
  const written = firstCall && { from: events[0]?.time ?? firstCall.time, until: end.time }
  const offered = paths.length > 0 || written ? (await api.files(sessionId, { paths, written })).files : []
  return { changed: planned.map(({ path }) => path), offered }
}

/** A subagent's calls are in a session of its own, so its changes have no card in this one. */
function showsDiffOf(path: string, events: LoggedEvent[]): boolean {
  return events.some(
    (event) => event.type === 'result' && event.view?.kind === 'diff' && event.view.diff.includes(path),
  )
}
