import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { ChatSummary } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { Dialog } from '../dialog.tsx'
import { Icon } from '../icon.tsx'
import { isComposing, Problem } from '../parts.tsx'
import { useAttempt } from '../requests.ts'
import { language } from '../words/language.ts'
import { words } from '../words/shell.ts'
import { linkTo, type Route } from './route.ts'

const TIME = new Intl.DateTimeFormat(language, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' })

interface SessionRowProps {
  session: ChatSummary
  route: Route
  onOpen(): void
  /** It has been renamed or deleted. */
  onChanged(): void
}

export function SessionRow({ session, route, onOpen, onChanged }: SessionRowProps) {
  const { id, title, updatedAt, state, problem, match } = session
  const [doing, setDoing] = useState<'rename' | 'delete'>()
  const { attempt, error } = useAttempt()
  const link = useRef<HTMLAnchorElement>(null)
  const tab = route.tab === 'inspector' ? 'inspector' : 'chat'

  function rename(to: string) {
    setDoing(undefined)
    if (to.trim() && to !== title) void attempt(() => api.rename(id, to).then(onChanged))
  }

  async function remove() {
    await api.deleteSession(id)
    if (id === route.id) location.assign(linkTo({ tab: 'chat' }))
    onChanged()
  }

  return (
    <div class="session">
      <a ref={link} href={linkTo({ tab, id })} aria-current={id === route.id} title={problem ?? title} onClick={onOpen}>
        <span>{title || id}</span>
        <small class={state}>{state === 'idle' ? TIME.format(new Date(updatedAt)) : words.states[state]}</small>
        {match && match !== title && <small class="match">{match}</small>}
      </a>
      <div class="session-actions">
        <button type="button" class="quiet" title={words.rename} onClick={() => setDoing('rename')}>
          <Icon name="pencil" />
        </button>
        <button type="button" class="quiet" title={words.delete} onClick={() => setDoing('delete')}>
          <Icon name="bin" />
        </button>
      </div>
      {doing === 'rename' && <TitleInput title={title} onDone={rename} onLeave={() => link.current?.focus()} />}
      {doing === 'delete' && (
        <Dialog
          title={words.deleteTitle}
          action={{ label: words.delete, run: remove }}
          onClose={() => setDoing(undefined)}
        >
          <b>{title || id}</b>
          <p class="aside">{words.deleteWarning}</p>
        </Dialog>
      )}
      <Problem text={error?.message} />
    </div>
  )
}

/** It is done when it loses the focus, which Enter and Esc ask `onLeave` to take. */
function TitleInput({ title, onDone, onLeave }: { title: string; onDone(title: string): void; onLeave(): void }) {
  const input = useRef<HTMLInputElement>(null)
  useLayoutEffect(() => input.current?.select(), [])

  function onKeyDown(event: KeyboardEvent) {
    if (!input.current || isComposing(event) || !['Enter', 'Escape'].includes(event.key)) return
    if (event.key === 'Escape') input.current.value = title
    event.preventDefault()
    event.stopPropagation()
    onLeave()
  }

  return (
    <input
      ref={input}
      aria-label={words.title}
      defaultValue={title}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => onDone(currentTarget.value)}
    />
  )
}
