import { formatCost } from '@tackle/plumbing/cost'
import { useEffect, useState } from 'preact/hooks'
import type { Output as CommandOutput, Status } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { baseName, formatNumber } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Output, Problem } from '../parts.tsx'
import { useAttempt } from '../requests.ts'
import type { FollowedSession } from '../session.ts'
import { linkTo } from '../shell/route.ts'
import { Approval } from './approval.tsx'
import { Composer } from './composer.tsx'
import { ModelInput } from './model-input.tsx'
import { Scroller } from './scroller.tsx'
import { Transcript } from './transcript.tsx'

export function Chat({ session, status }: { session: FollowedSession; status: Status }) {
  const { id } = session
  const { attempt, error } = useAttempt()
  const [chosenModel, setChosenModel] = useState('')
  const [notice, setNotice] = useState('')
  const [dismissed, setDismissed] = useState<CommandOutput>()
  const [sent, setSent] = useState(0)
  const question = session.last('question')
  const settings = status.settings ?? session.last('settings')
  const isIdle = status.state === 'idle'
  const output = session.output === dismissed ? undefined : session.output

  function act(work: () => Promise<unknown>): Promise<boolean> {
    dismiss()
    return attempt(work)
  }

  function dismiss(): void {
    setNotice('')
    setDismissed(session.output)
  }

  useEffect(() => {
    if (output?.moveTo) location.assign(linkTo({ tab: 'chat', id: output.moveTo }))
  }, [output])

  function send(text: string): Promise<boolean> {
    setSent(sent + 1)
    return act(async () => {
      await api.send(id, text, (isIdle && chosenModel) || undefined)
      // From here on the session knows its model, which /model may change.
      if (isIdle) setChosenModel('')
    })
  }

  const release = () =>
    act(async () => {
      await api.release(id)
      setNotice(`The session is free. In its folder, run:\ntackle --resume ${id}`)
    })

  return (
    <>
      <Scroller jumps={sent}>
        <Transcript session={session} onUndo={() => act(() => api.send(id, '/undo'))} />
        {question && question.id === status.questionId && (
          <Approval key={question.id} sessionId={id} event={question} />
        )}
      </Scroller>
      <div class="column dock">
        <Problem text={error?.message ?? (output?.failed ? output.text : undefined)} />
        <Output text={notice || (output && !output.failed ? output.text : '')} onDismiss={dismiss} />
        {status.demo ? (
          <p class="hint">
            The demo is not stored, and takes no messages. <a href={linkTo({ tab: 'chat' })}>Start a chat</a>
          </p>
        ) : (
          <Composer
            draftName={id}
            placeholder={isIdle ? 'Reply, or type / for commands' : 'Add a message for the next step'}
            onSend={send}
            isAsking={status.state === 'waiting'}
            onStop={isIdle ? undefined : () => act(() => api.stop(id))}
            loadCommands={async () => (await api.commands(id)).commands}
          >
            <span class="tag" title={settings?.confine ? 'Confined to the working folder' : 'Not confined'}>
              {settings?.confine && <Icon name="lock" />}
              {baseName(settings?.preset ?? '')}
            </span>
            <ModelInput
              value={chosenModel || (status.model ?? session.last('context')?.model ?? '')}
              onChange={setChosenModel}
            />
            {status.context && <ContextUsed {...status.context} />}
            {status.held && isIdle && <small class="context">{describeCost(status.cost)}</small>}
            {isIdle && (
              <button type="button" class="quiet" title="Continue in the terminal" onClick={release}>
                <Icon name="terminal" />
              </button>
            )}
          </Composer>
        )}
      </div>
    </>
  )
}

function describeCost(dollars: number | undefined): string {
  return dollars === undefined ? 'cost unknown' : formatCost(dollars)
}

function ContextUsed({ tokens, window }: { tokens: number; window: number }) {
  return (
    <small class="context" title={`${formatNumber(tokens)} of ${formatNumber(window)} tokens`}>
      {Math.ceil((100 * tokens) / window)}% of context
    </small>
  )
}
