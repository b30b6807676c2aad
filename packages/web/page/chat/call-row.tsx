import { useMemo } from 'preact/hooks'
import { type Call, titleOf } from '../calls.ts'
import { Outcome } from '../cards/outcome.tsx'
import { drawView } from '../cards/views.tsx'
import { formatDuration, reveal } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Fold } from '../parts.tsx'
import { words } from '../words/chat.ts'

/** What was changed, run or measured is shown at once; what was only read waits for a click. */
const OPEN_KINDS = new Set<string | undefined>(['diff', 'terminal', 'gauges'])
const DECLINED = new Set<string | undefined>(['cancelled', 'not_approved'])

interface CallRowProps {
  call: Call
  /** The output of the running calls, while a turn runs. */
  progress: ReadonlyMap<string, string> | undefined
}

export function CallRow({ call, progress }: CallRowProps) {
  const ended = useMemo(() => call.result && drawRow(call, progress), [call.version])
  // A running call is drawn afresh each time, for its output.
  return ended ?? drawRow(call, progress)
}

function drawRow(call: Call, progress: CallRowProps['progress']) {
  const { event, result, inner } = call
  const output = progress?.get(event.id)
  const state = stateOf(call, progress !== undefined)
  const summary = (
    <>
      <Icon name={state.icon} />
      <b>{reveal(event.name)}</b>
      <span class="title">{reveal(titleOf(call))}</span>
      <small>{state.label}</small>
    </>
  )
  const startsOpen = state.icon === 'cross' || output !== undefined || OPEN_KINDS.has(result?.view?.kind)
  const command = call.preview?.kind === 'terminal' ? call.preview.command : titleOf(call)
  return (
    <div class="call">
      <Fold summary={summary} startsOpen={startsOpen}>
        {() =>
          output === undefined ? (
            <Outcome args={event.args} result={result} />
          ) : (
            drawView({ kind: 'terminal', command, output })
          )
        }
      </Fold>
      {inner.map((child) => (
        <CallRow key={child.event.seq} call={child} progress={progress} />
      ))}
    </div>
  )
}

function stateOf({ result }: Call, isTurnRunning: boolean) {
  if (!result) return { icon: isTurnRunning ? 'spinner' : 'dash', label: isTurnRunning ? '' : words.noResult } as const
  if (result.ok) {
    const hasFailed = result.view?.kind === 'terminal' && Boolean(result.view.exitCode)
    return {
      icon: hasFailed ? 'cross' : 'check',
      label: formatDuration(result.durationMs),
    } as const
  }
  const code = result.error?.code ?? 'failed'
  return { icon: DECLINED.has(code) ? 'dash' : 'cross', label: words.callFailure(code) } as const
}
