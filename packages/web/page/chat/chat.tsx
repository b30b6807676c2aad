import type { ComponentChild } from 'preact'
import { useCallback, useEffect, useState } from 'preact/hooks'
import type { Block, Restoration, Status } from '../../src/protocol.ts'
import { api, type Message } from '../api.ts'
import { FileLinks } from '../cards/markdown.tsx'
import { drawView } from '../cards/views.tsx'
import { FileLink } from '../files/file-card.tsx'
import { pathOfLink } from '../files/mentions.ts'
import { Output, Problem } from '../parts.tsx'
import { useAttempt } from '../requests.ts'
import type { FollowedSession } from '../session.ts'
import { SettledButton } from '../settled-button.tsx'
import { linkTo } from '../shell/route.ts'
import { words } from '../words/chat.ts'
import { Composer } from './composer.tsx'
import { useDraft, withText } from './draft.ts'
import { GoBack, turnToUndo, type WayBack } from './go-back.tsx'
import { QuestionCard } from './question.tsx'
import { Queue } from './queue.tsx'
import { Scroller } from './scroller.tsx'
import { SettingsBar } from './settings-bar.tsx'
import { Transcript } from './transcript.tsx'
import type { TurnActions } from './turn-end.tsx'

interface ChatProps {
  session: FollowedSession
  status: Status
  /** How tackle is run in this install. */
  command: string
}

export function Chat({ session, status, command }: ChatProps) {
  const { id, output } = session
  const { attempt, error } = useAttempt()
  const [draft, changeDraft] = useDraft(id)
  const [notice, setNotice] = useState({ text: '' })
  const [wayBack, setWayBack] = useState<WayBack>()
  const [sent, setSent] = useState(0)
  const question = session.last('question')
  const isIdle = status.state === 'idle'
  const giveBack = (text: string) => changeDraft((since) => withText(text, since))
  const goTo = (other: string) => location.assign(linkTo({ tab: 'chat', id: other }))
  const drawFileLink = useCallback(
    (href: string, label: ComponentChild) => <FileLink sessionId={id} path={pathOfLink(href)} label={label} />,
    [id],
  )

  function act(work: () => Promise<unknown>): Promise<boolean> {
    dismiss()
    return attempt(work)
  }

  function dismiss(): void {
    session.output = undefined
    setNotice({ text: '' })
  }

  useEffect(() => {
    if (output?.moveTo) goTo(output.moveTo)
    if (output?.diff) setSent((times) => times + 1)
    if (!output?.draft) return
    giveBack(output.draft)
    output.draft = undefined
  }, [output])

  async function send(message: Message): Promise<boolean> {
    const turn = isIdle && message.files.length === 0 ? turnToUndo(message.text, status) : undefined
    if (turn !== undefined) {
      setWayBack({ kind: 'undo', turn })
      return true
    }
    setSent(sent + 1)
    return act(() => api.send(id, message))
  }

  const release = () =>
    act(async () => {
      await api.release(id)
      setNotice({ text: words.released(`${command} --resume ${id}`) })
    })

  function onWentBack(outcome: Restoration): void {
    dismiss()
    if (!outcome.isComplete) setNotice(outcome)
    if (outcome.draft) giveBack(outcome.draft)
  }

  const actions: TurnActions = {
    goBack: setWayBack,
    retry: () => act(() => api.retry(id)),
    fork: (turn) => act(async () => goTo((await api.fork(id, turn)).id)),
  }

  return (
    <>
      <Scroller jumps={sent}>
        <FileLinks.Provider value={drawFileLink}>
          <Transcript session={session} status={status} actions={actions} />
        </FileLinks.Provider>
        <Queue sessionId={id} status={status} act={act} onTooLate={giveBack} />
        {output?.diff && drawView({ kind: 'diff', diff: output.diff })}
        {question && question.id === status.questionId && (
          <QuestionCard key={question.id} sessionId={id} event={question} />
        )}
      </Scroller>
      {wayBack && (
        <GoBack
          sessionId={id}
          way={wayBack}
          lastTurn={session.events.filter(({ type }) => type === 'turn_start').length}
          onDone={onWentBack}
          onClose={() => setWayBack(undefined)}
        />
      )}
      <div class="column dock">
        <Problem text={error?.message ?? (output?.failed ? output.text : undefined)} />
        <Output blocks={notice.text ? [notice.text] : blocksOf(output)} onDismiss={dismiss} />
        {status.planning && (
          <div class="callout planning">
            <p>{words.planning}</p>
            {isIdle && (
              <SettledButton class="primary" onClick={() => act(() => api.runCommand(id, 'plan', 'accept'))}>
                {words.acceptPlan}
              </SettledButton>
            )}
          </div>
        )}
        {status.demo ? (
          <p class="hint">
            {words.demoHint} <a href={linkTo({ tab: 'chat' })}>{words.startChat}</a>
          </p>
        ) : (
          <Composer
            draft={draft}
            onChange={changeDraft}
            placeholder={isIdle ? words.reply : words.addMessage}
            onSend={send}
            isAsking={status.state === 'waiting'}
            onStop={isIdle ? undefined : () => act(() => api.stop(id))}
            loadCommands={async () => (await api.commands(id)).commands}
            loadPaths={async (prefix) => (await api.paths(id, prefix)).paths}
          >
            <SettingsBar session={session} status={status} act={act} onRelease={release} />
          </Composer>
        )}
      </div>
    </>
  )
}

/** A failure is drawn as a problem instead. */
function blocksOf(output: FollowedSession['output']): Block[] {
  if (!output || output.failed) return []
  return output.choices ? [...output.blocks, output.choices] : output.blocks
}
