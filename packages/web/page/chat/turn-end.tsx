import type { LoggedEvent } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import type { Status } from '../../src/protocol.ts'
import { TurnFiles } from '../files/turn-files.tsx'
import { formatNumber } from '../format.ts'
import { Icon } from '../icon.tsx'
import { CopyButton, Problem, useHasBeenSeen } from '../parts.tsx'
import { SettledButton } from '../settled-button.tsx'
import { linkTo } from '../shell/route.ts'
import { words } from '../words/chat.ts'
import { words as common } from '../words/common.ts'
import { words as historyWords } from '../words/history.ts'
import type { WayBack } from './go-back.tsx'

export interface EndedTurn {
  sessionId: string
  turn: number
  events: LoggedEvent[]
  end: EventOf<'turn_end'>
  isLast: boolean
}

export interface TurnActions {
  /** Asks the user first. */
  goBack(way: WayBack): void
  retry(): void
  fork(turn: number): void
}

export function TurnEnd({ ended, status, actions }: { ended: EndedTurn; status: Status; actions: TurnActions }) {
  const { turn, end, isLast } = ended
  const [line, hasBeenSeen] = useHasBeenSeen<HTMLDivElement>()
  const canAct = status.state === 'idle' && !status.demo
  const canUndo = status.undoable.includes(turn)
  const way = canUndo ? 'undo' : status.redoable.includes(turn) && 'redo'
  const tokens = end.usage.input + end.usage.output
  const facts = [
    end.outcome === 'cancelled' && words.stopped,
    end.steps > 0 && common.steps(end.steps),
    tokens > 0 && words.tokens(formatNumber(tokens)),
  ]
  return (
    <>
      <Problem text={end.error} />
      {hasBeenSeen && !status.demo && <TurnFiles ended={ended} hasChanges={canUndo} />}
      <div class="turn-end" ref={line}>
        <span>{facts.filter(Boolean).join(' · ')}</span>
        {end.text && <CopyButton text={end.text} />}
        {canAct && (
          <SettledButton class="quiet" title={historyWords.fork} onClick={() => actions.fork(turn)}>
            <Icon name="fork" />
          </SettledButton>
        )}
        {canAct && way && (
          <SettledButton class="quiet" onClick={() => actions.goBack({ kind: way, turn })}>
            <Icon name={way} /> {historyWords[way]}
          </SettledButton>
        )}
        {canAct && isLast && status.canRetry && (
          <SettledButton class="quiet" onClick={actions.retry}>
            <Icon name="retry" /> {words.retry}
          </SettledButton>
        )}
        {canAct && isLast && end.outcome === 'failed' && (
          <a href={linkTo({ tab: 'setup', id: ended.sessionId })}>{words.setUp}</a>
        )}
      </div>
    </>
  )
}
