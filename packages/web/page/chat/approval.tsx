import type { Answer } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import { useEffect, useRef, useState } from 'preact/hooks'
import { api } from '../api.ts'
import { PlainCall } from '../cards/outcome.tsx'
import { drawView } from '../cards/views.tsx'
import { reveal } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Fold, isComposing, Problem } from '../parts.tsx'
import { useAttempt } from '../requests.ts'

export function Approval({ sessionId, event }: { sessionId: string; event: EventOf<'question'> }) {
  const { text, call, view, sensitive, canRemember, widerRules } = event.question
  const [note, setNote] = useState('')
  const { attempt, error, isPending } = useAttempt()
  const preview = drawView(view)
  const args = call && <PlainCall args={call.args} />
  // The reason may end with the command, which the preview shows better.
  const reason =
    preview && view?.kind === 'terminal' ? `${text}\n`.replace(`: ${view.command}\n`, ':\n').trimEnd() : text
  const card = useRef<HTMLElement>(null)
  const answer = (choice: Answer) => attempt(() => api.answer(sessionId, event.id, choice))
  const deny = () => answer({ choice: 'no', note: note.trim() || undefined })
  const allowButton = (choice: 'once' | 'session' | 'always', label: string) => (
    <button type="button" class={choice === 'once' ? 'primary' : ''} onClick={() => answer({ choice })}>
      {label}
    </button>
  )

  useEffect(() => {
    card.current?.scrollIntoView({ block: 'nearest' })
    // The card takes the focus, not a button, so that a key meant for a message approves nothing.
    const { activeElement: active } = document
    if (!(active instanceof HTMLTextAreaElement && active.value)) card.current?.focus({ preventScroll: true })
  }, [])

  return (
    <section
      class={sensitive ? 'approval sensitive' : 'approval'}
      aria-label="Approval"
      tabIndex={-1}
      ref={card}
      onKeyDown={(key) => key.key === 'Escape' && !isComposing(key) && attempt(() => api.stop(sessionId))}
    >
      <h2>
        <Icon name="shield" /> {call ? `Allow ${call.name}?` : 'Allow this?'}
        {sensitive && <span class="tag">sensitive</span>}
      </h2>
      <p class="literal">{reveal(reason)}</p>
      {preview ?? args}
      {preview && args && <Fold summary="Arguments">{() => args}</Fold>}
      <Problem text={error?.message} />
      <fieldset disabled={isPending}>
        {allowButton('once', 'Allow once')}
        {canRemember && [allowButton('session', 'This session'), allowButton('always', 'Always')]}
        {canRemember && widerRules && (
          <button type="button" onClick={() => answer({ choice: 'always', wider: true })}>
            Always allow: <code>{reveal(widerRules.join(', '))}</code>
          </button>
        )}
        <span class="deny">
          <input
            aria-label="Note for the model"
            placeholder="Or say what to do instead"
            value={note}
            onInput={({ currentTarget }) => setNote(currentTarget.value)}
            onKeyDown={(key) => key.key === 'Enter' && !isComposing(key) && deny()}
          />
          <button type="button" onClick={deny}>
            Deny
          </button>
        </span>
      </fieldset>
    </section>
  )
}
