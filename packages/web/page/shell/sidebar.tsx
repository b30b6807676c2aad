import { useEffect, useRef } from 'preact/hooks'
import { baseName } from '../format.ts'
import { Icon } from '../icon.tsx'
import { LANGUAGE_NAMES, language, switchLanguage } from '../words/language.ts'
import { words } from '../words/shell.ts'
import { linkTo } from './route.ts'
import { SessionList, type SessionListProps } from './session-list.tsx'
import { ThemeButton } from './theme.tsx'

interface SidebarProps extends SessionListProps {
  cwd: string
  /** It has been opened over a narrow page. */
  isDrawer: boolean
}

export function Sidebar({ cwd, isDrawer, ...list }: SidebarProps) {
  const newChat = useRef<HTMLAnchorElement>(null)
  const other = language === 'en' ? 'zh-CN' : 'en'
  useEffect(() => {
    if (isDrawer) newChat.current?.focus()
  }, [isDrawer])
  return (
    <aside class="sidebar" onKeyDown={({ key }) => key === 'Escape' && list.onClose()}>
      <div class="brand">
        <img src="/web-icon.svg" alt="" /> tackle
      </div>
      <a class="button" ref={newChat} href={linkTo({ tab: 'chat' })} onClick={list.onClose}>
        <Icon name="plus" /> {words.newChat}
      </a>
      <SessionList {...list} />
      <a class="button quiet" href={linkTo({ tab: 'setup', id: list.route.id })} onClick={list.onClose}>
        <Icon name="gear" /> {words.setUp}
      </a>
      <footer>
        <Icon name="folder" />
        <span title={cwd}>{baseName(cwd)}</span>
        <button
          type="button"
          class="quiet"
          lang={other}
          title={words.changeLanguage}
          onClick={() => switchLanguage(other)}
        >
          {LANGUAGE_NAMES[other]}
        </button>
        <ThemeButton />
      </footer>
    </aside>
  )
}
