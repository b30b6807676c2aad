import { useEffect, useRef, useState } from 'preact/hooks'
import { api } from '../api.ts'
import { baseName, formatAge } from '../format.ts'
import { Icon } from '../icon.tsx'
import { useLoaded } from '../requests.ts'
import { linkTo, type Route } from './route.ts'
import { ThemeButton } from './theme.tsx'

const SESSIONS_AT_A_TIME = 100

interface SidebarProps {
  route: Route
  cwd: string
  /** The list is loaded again when one of these changes. */
  refreshOn: unknown[]
  /** It has been opened over a narrow page. */
  isDrawer: boolean
  onClose(): void
}

export function Sidebar({ route, cwd, refreshOn, isDrawer, onClose }: SidebarProps) {
  const [limit, setLimit] = useState(SESSIONS_AT_A_TIME)
  const sessions = useLoaded(() => api.sessions(limit), [limit, ...refreshOn]).value?.sessions
  const tab = route.tab === 'inspector' ? 'inspector' : 'chat'
  const newChat = useRef<HTMLAnchorElement>(null)
  useEffect(() => {
    if (isDrawer) newChat.current?.focus()
  }, [isDrawer])
  return (
    <aside class="sidebar" onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <div class="brand">
        <img src="/web-icon.svg" alt="" /> tackle
      </div>
      <a class="button" ref={newChat} href={linkTo({ tab: 'chat' })} onClick={onClose}>
        <Icon name="plus" /> New chat
      </a>
      <nav aria-label="Sessions">
        {sessions?.length === 0 && <p class="hint">No chats in this folder yet</p>}
        {sessions?.map(({ id, title, updatedAt, state, problem }) => (
          <a
            key={id}
            href={linkTo({ tab, id })}
            aria-current={id === route.id}
            title={problem ?? title}
            onClick={onClose}
          >
            <span>{title || id}</span>
            {state === 'idle' ? <small>{formatAge(updatedAt)}</small> : <small class={state}>{state}</small>}
          </a>
        ))}
        {sessions?.length === limit && (
          <button type="button" class="quiet" onClick={() => setLimit(limit + SESSIONS_AT_A_TIME)}>
            Show older
          </button>
        )}
      </nav>
      <footer>
        <Icon name="folder" />
        <span title={cwd}>{baseName(cwd)}</span>
        <ThemeButton />
      </footer>
    </aside>
  )
}
