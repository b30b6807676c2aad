import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Status } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { isComposing } from '../parts.tsx'
import { SettledButton } from '../settled-button.tsx'
import { words } from '../words/chat.ts'
import { words as common } from '../words/common.ts'

interface QueueProps {
  sessionId: string
  status: Status
  act(work: () => Promise<unknown>): Promise<boolean>
  /** Gets an edit that came too late, since the model has had the message. */
  onTooLate(text: string): void
}

/** The messages that the model has not had yet. */
export function Queue({ sessionId, status: { queue, state }, act, onTooLate }: QueueProps) {
  const [edit, setEdit] = useState<{ id: string; text: string; original: string }>()
  const box = useRef<HTMLTextAreaElement>(null)
  const isGone = edit !== undefined && !queue.some(({ id }) => id === edit.id)

  useLayoutEffect(() => box.current?.focus(), [edit?.id])
  useLayoutEffect(() => {
    if (!isGone) return
    if (edit.text !== edit.original) onTooLate(edit.text)
    setEdit(undefined)
  }, [isGone])

  async function save() {
    if (!edit?.text.trim()) return
    const { id, text } = edit
    setEdit(undefined)
    if (!(await act(() => api.changeQueue(sessionId, { action: 'edit', id, text })))) onTooLate(text)
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event) || event.shiftKey) return
    if (event.key === 'Enter') void save()
    else if (event.key === 'Escape') setEdit(undefined)
    else return
    event.preventDefault()
  }

  return queue.map(({ id, text, attachments }) =>
    edit?.id === id ? (
      <div key={`edit ${id}`} class="message user queued editing">
        <textarea
          ref={box}
          rows={3}
          aria-label={words.queuedMessage}
          value={edit.text}
          onInput={({ currentTarget }) => setEdit({ ...edit, text: currentTarget.value })}
          onKeyDown={onKeyDown}
        />
        <footer>
          <button type="button" class="quiet" onClick={() => setEdit(undefined)}>
            {common.cancel}
          </button>
          <button type="button" class="quiet" disabled={!edit.text.trim()} onClick={save}>
            {common.save}
          </button>
        </footer>
      </div>
    ) : (
      <div key={id} class="message user queued">
        <div>{text}</div>
        <footer>
          <small>{state === 'idle' ? words.parked : words.queued}</small>
          {attachments > 0 && <small>{words.withFiles(attachments)}</small>}
          <SettledButton class="quiet" onClick={() => setEdit({ id, text, original: text })}>
            {words.edit}
          </SettledButton>
          <SettledButton class="quiet" onClick={() => act(() => api.changeQueue(sessionId, { action: 'remove', id }))}>
            {words.remove}
          </SettledButton>
          {state === 'idle' && id === queue.at(-1)?.id && (
            <SettledButton class="quiet" onClick={() => act(() => api.changeQueue(sessionId, { action: 'send' }))}>
              {words.sendNow}
            </SettledButton>
          )}
        </footer>
      </div>
    ),
  )
}
