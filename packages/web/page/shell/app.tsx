import { typedText } from '@tackle/runtime/attached-files'
import { useEffect, useState } from 'preact/hooks'
import type { ServerInfo } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { Chat } from '../chat/chat.tsx'
import { useDraft } from '../chat/draft.ts'
import { NewChat } from '../chat/new-chat.tsx'
import { Icon } from '../icon.tsx'
import { Inspector } from '../inspector/inspector.tsx'
import { Jobs } from '../jobs/jobs.tsx'
import { Output, Problem, Warning } from '../parts.tsx'
import { useAttempt, useLoaded } from '../requests.ts'
import { type FollowedSession, useSession } from '../session.ts'
import { SettledButton } from '../settled-button.tsx'
import { Setup } from '../setup/setup.tsx'
import { Tools } from '../tools/tools.tsx'
import { words } from '../words/shell.ts'
import { linkTo, TABS, useRoute } from './route.ts'
import { Sidebar } from './sidebar.tsx'

/** How often to look for sessions and preset files that other programs have changed. */
const POLL_MS = 4000

export function App() {
  const route = useRoute()
  const session = useSession(route.id)
  const polls = usePolls()
  const [reloads, setReloads] = useState(0)
  const [showsSidebar, setShowsSidebar] = useState(false)
  const { value: info, error } = useLoaded(api.info, [polls, reloads, route.tab, route.id])
  const { attempt, error: reloadError } = useAttempt()
  const [reloaded, setReloaded] = useState<string[]>([])
  const state = session?.status?.state
  const [listed, setListed] = useState<{ id: string; title: string }>()
  const title = listed && listed.id === route.id ? listed.title : titleOf(session)
  const [draft, changeDraft] = useDraft('new')

  useEffect(() => {
    document.title = [state === 'waiting' && words.needsAnswer, title, 'tackle'].filter(Boolean).join(' · ')
  }, [state, title])
  useEffect(() => {
    if (session?.isDeleted) location.assign(linkTo({ tab: 'chat' }))
  }, [session?.isDeleted])

  const reload = (accept: string[]) =>
    attempt(async () => {
      setReloaded([])
      const { added, removed } = await api.reload(accept).finally(() => setReloads(reloads + 1))
      const changes = [
        added.length > 0 && words.added(added.join(', ')),
        removed.length > 0 && words.removed(removed.join(', ')),
      ]
      setReloaded(changes.filter((change) => change !== false))
    })

  function drawTab(info: ServerInfo) {
    if (route.tab === 'jobs') return <Jobs polls={polls} />
    if (route.tab === 'setup') return <Setup chatId={route.id} />
    if (session && !session.status) return null
    if (route.tab === 'inspector') return <Inspector session={session} polls={polls} />
    if (route.tab === 'tools') {
      const preset = draft.preset ?? info.defaultPreset
      return <Tools key={route.id} info={info} session={session} usualPreset={preset} reloads={reloads} polls={polls} />
    }
    if (!session?.status) {
      return <NewChat info={info} draft={draft} onChange={changeDraft} reloads={reloads} onReload={() => reload([])} />
    }
    return <Chat key={session.id} session={session} status={session.status} command={info.command} />
  }

  return (
    <div class={showsSidebar ? 'app shows-sidebar' : 'app'}>
      <button type="button" class="skip" onClick={() => document.querySelector('main')?.focus()}>
        {words.skipSessions}
      </button>
      <Sidebar
        isDrawer={showsSidebar}
        route={route}
        cwd={info?.cwd ?? ''}
        refreshOn={[polls, route.id, state]}
        onTitle={setListed}
        onClose={() => setShowsSidebar(false)}
      />
      <button type="button" class="scrim" aria-label={words.closeSessions} onClick={() => setShowsSidebar(false)} />
      <main tabIndex={-1}>
        <header>
          <button type="button" class="quiet menu" aria-label={words.sessions} onClick={() => setShowsSidebar(true)}>
            <Icon name="menu" />
          </button>
          <span class="title">{title}</span>
          <nav class="tabs" aria-label={words.views}>
            {TABS.map((tab) => (
              <a href={linkTo({ tab, id: route.id })} aria-current={tab === route.tab && 'page'}>
                {words.tabs[tab]}
              </a>
            ))}
          </nav>
        </header>
        <div class="column banners">
          <Problem text={(error ?? reloadError)?.message ?? session?.problem} />
          {session && !session.isConnected && !session.problem && !error && (
            <Warning>
              <p>{words.reconnecting}</p>
            </Warning>
          )}
          {info && info.changedFiles.length > 0 && <ChangedFiles files={info.changedFiles} onReload={reload} />}
          <Output blocks={reloaded} onDismiss={() => setReloaded([])} />
        </div>
        {info && drawTab(info)}
      </main>
    </div>
  )
}

function ChangedFiles({ files, onReload }: { files: string[]; onReload(accept: string[]): void }) {
  return (
    <Warning>
      <p>{words.changedOnDisk(files.join(', '))}</p>
      <SettledButton key={files.join()} onClick={() => onReload(files)}>
        {words.reloadPresets}
      </SettledButton>
    </Warning>
  )
}

function usePolls(): number {
  const [polls, setPolls] = useState(0)
  useEffect(() => {
    const poll = () => document.hidden || setPolls((last) => last + 1)
    setInterval(poll, POLL_MS)
    addEventListener('focus', poll)
  }, [])
  return polls
}

function titleOf(session: FollowedSession | undefined): string {
  const first = session?.events.find((event) => event.type === 'user')
  return first ? typedText(first.content).slice(0, 120) : ''
}
