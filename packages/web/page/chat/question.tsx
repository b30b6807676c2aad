import type { Answer, Question } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import { useEffect, useRef, useState } from 'preact/hooks'
import { api } from '../api.ts'
import { PlainCall } from '../cards/outcome.tsx'
import { drawView } from '../cards/views.tsx'
import { reveal } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Fold, isComposing, Problem } from '../parts.tsx'
import { useAttempt } from '../requests.ts'
import { SettledButton } from '../settled-button.tsx'
import { words } from '../words/chat.ts'

/** What the turn waits for: an approval, or the answer to something that the agent asks. */
export function QuestionCard({ sessionId, event }: { sessionId: string; event: EventOf<'question'> }) {
  const { question } = event
  const { attempt, error, isPending } = useAttempt()
  const card = useRef<HTMLElement>(null)
  const onAnswer = (answer: Answer) => void attempt(() => api.answer(sessionId, event.id, answer))
  const isApproval = question.choices === undefined

  useEffect(() => {
    card.current?.scrollIntoView({ block: 'nearest' })
    // The card takes the focus, not a button, so that a key meant for a message approves nothing.
    const { activeElement: active } = document
    if (!(active instanceof HTMLTextAreaElement && active.value)) card.current?.focus({ preventScroll: true })
  }, [])

  return (
    <section
      class={`approval ${isApproval ? '' : 'asking'} ${question.sensitive ? 'sensitive' : ''}`}
      aria-label={isApproval ? words.approval : words.question}
      tabIndex={-1}
      ref={card}
      onKeyDown={(key) => key.key === 'Escape' && !isComposing(key) && attempt(() => api.stop(sessionId))}
    >
      {isApproval ? <Request question={question} /> : <h2 class="literal">{reveal(question.text)}</h2>}
      <Problem text={error?.message} />
      <fieldset disabled={isPending}>
        {isApproval ? (
          <Verdicts question={question} onAnswer={onAnswer} />
        ) : (
          <Choices question={question} onAnswer={onAnswer} />
        )}
      </fieldset>
    </section>
  )
}

function Request({ question: { text, call, view, sensitive } }: { question: Question }) {
  const preview = drawView(view)
  const args = call && <PlainCall args={call.args} />
  // The reason may end with the command, which the preview shows better.
  const reason =
    preview && view?.kind === 'terminal' ? `${text}\n`.replace(`: ${view.command}\n`, ':\n').trimEnd() : text
  return (
    <>
      <h2>
        <Icon name="shield" /> {words.allow(call?.name)}
        {sensitive && <span class="tag">{words.sensitive}</span>}
      </h2>
      <p class="literal">{reveal(reason)}</p>
      {preview ?? args}
      {preview && args && <Fold summary={words.arguments}>{() => args}</Fold>}
    </>
  )
}

interface AnswersProps {
  question: Question
  onAnswer(answer: Answer): void
}

function Verdicts({ question: { canRemember, widerRules }, onAnswer }: AnswersProps) {
  const [note, setNote] = useState('')
  const deny = () => onAnswer({ choice: 'no', note: note.trim() || undefined })
  const allowButton = (choice: 'once' | 'session' | 'always') => (
    <SettledButton class={choice === 'once' ? 'primary' : ''} onClick={() => onAnswer({ choice })}>
      {words[choice]}
    </SettledButton>
  )
  return (
    <>
      {allowButton('once')}
      {canRemember && [allowButton('session'), allowButton('always')]}
      {canRemember && widerRules && (
        <SettledButton onClick={() => onAnswer({ choice: 'always', wider: true })}>
          {words.alwaysAllow} <code>{reveal(widerRules.join(', '))}</code>
        </SettledButton>
      )}
      <span class="in-words">
        <input
          aria-label={words.note}
          placeholder={words.noteHint}
          value={note}
          onInput={({ currentTarget }) => setNote(currentTarget.value)}
          onKeyDown={(key) => key.key === 'Enter' && !isComposing(key) && deny()}
        />
        <SettledButton onClick={deny}>{words.deny}</SettledButton>
      </span>
    </>
  )
}

function Choices({ question: { choices = [] }, onAnswer }: AnswersProps) {
  const [own, setOwn] = useState('')
  const say = (text: string) => text.trim() && onAnswer({ choice: 'once', text })
  return (
    <>
      {choices.map((choice) => (
        <SettledButton onClick={() => say(choice)}>{reveal(choice)}</SettledButton>
      ))}
      <span class="in-words">
        <input
          aria-label={words.ownAnswer}
          placeholder={words.ownAnswer}
          value={own}
          onInput={({ currentTarget }) => setOwn(currentTarget.value)}
          onKeyDown={(key) => key.key === 'Enter' && !isComposing(key) && say(own)}
        />
        <SettledButton class="primary" disabled={!own.trim()} onClick={() => say(own)}>
          {words.answer}
        </SettledButton>
        <SettledButton onClick={() => onAnswer({ choice: 'no' })}>{words.skip}</SettledButton>
      </span>
    </>
  )
}
