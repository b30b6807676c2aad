import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Problem } from './parts.tsx'
import { useAttempt } from './requests.ts'
import { SettledButton } from './settled-button.tsx'
import { words } from './words/common.ts'

interface DialogProps {
  title: string
  /** What the user is asked to confirm. The dialog closes once `run` has worked. */
  action?: { label: string; run(): Promise<unknown> } | undefined
  onClose(): void
  children: ComponentChildren
}

export function Dialog({ title, action, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null)
  const { attempt, error, isPending } = useAttempt()
  // Closed as a dialog, and not just removed, it gives the focus back.
  const close = () => dialog.current?.close()
  useLayoutEffect(() => {
    dialog.current?.showModal()
    dialog.current?.focus()
  }, [])
  return (
    <dialog ref={dialog} aria-label={title} tabIndex={-1} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <Problem text={error?.message} />
      <fieldset class="buttons" disabled={isPending}>
        <SettledButton onClick={close}>{words.cancel}</SettledButton>
        {action && (
          <SettledButton class="primary" onClick={async () => (await attempt(action.run)) && close()}>
            {action.label}
          </SettledButton>
        )}
      </fieldset>
    </dialog>
  )
}
