import { useState } from 'preact/hooks'
import type { Status } from '../../src/protocol.ts'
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
  const [output, setOutput] = useState('')
  const [sent, setSent] = useState(0)
  const question = session.last('question')
  const settings = session.last('settings')
  const isIdle = status.state === 'idle'

  function act(work: () => Promise<unknown>): Promise<boolean> {
    setOutput('')
    return attempt(work)
  }

  const runCommand = (name: string, argument?: string) =>
    act(async () => setOutput((await api.command(id, name, argument)).text))

  function send(text: string): Promise<boolean> {
    setSent(sent + 1)
    const [, name, argument] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(text.trimEnd()) ?? []
    return name ? runCommand(name, argument) : act(() => api.send(id, text, (isIdle && chosenModel) || undefined))
  }

  const release = () =>
    act(async () => {
      await api.release(id)
      setOutput(`The session is free. In its folder, run:\ntackle --resume ${id}`)
    })

  return (
    <>
      <Scroller jumps={sent}>
        <Transcript session={session} onUndo={() => runCommand('undo')} />
        {question && question.id === status.questionId && (
          <Approval key={question.id} sessionId={id} event={question} />
        )}
      </Scroller>
      <div class="column dock">
        <Problem text={error?.message} />
        <Output text={output} onDismiss={() => setOutput('')} />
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
            <ModelInput value={chosenModel || (session.last('context')?.model ?? '')} onChange={setChosenModel} />
            {status.context && <ContextUsed {...status.context} />}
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

function ContextUsed({ tokens, window }: { tokens: number; window: number }) {
  return (
    <small class="context" title={`${formatNumber(tokens)} of ${formatNumber(window)} tokens`}>
      {Math.ceil((100 * tokens) / window)}% of context
    </small>
  )
}
