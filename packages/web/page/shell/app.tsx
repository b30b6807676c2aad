import { useEffect, useState } from 'preact/hooks'
import type { ServerInfo } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { Chat } from '../chat/chat.tsx'
import { NewChat } from '../chat/new-chat.tsx'
import { textOf } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Inspector } from '../inspector/inspector.tsx'
import { Jobs } from '../jobs/jobs.tsx'
import { Output, Problem, Warning } from '../parts.tsx'
import { useAttempt, useLoaded } from '../requests.ts'
import { type FollowedSession, useSession } from '../session.ts'
import { Setup } from '../setup/setup.tsx'
import { Tools } from '../tools/tools.tsx'
import { linkTo, TABS, useRoute } from './route.ts'
import { Sidebar } from './sidebar.tsx'

/** How often to look for sessions and preset files that other programs have changed. */
const POLL_MS = 4000
const LABELS = { chat: 'Chat', inspector: 'Inspector', tools: 'Tools', jobs: 'Jobs' }

export function App() {
  const route = useRoute()
  const session = useSession(route.id)
  const polls = usePolls()
  const [reloads, setReloads] = useState(0)
  const [chosenPreset, setPreset] = useState<string>()
  const [showsSidebar, setShowsSidebar] = useState(false)
  const { value: info, error } = useLoaded(api.info, [polls, reloads, route.tab, route.id])
  const { attempt, error: reloadError } = useAttempt()
  const [reloaded, setReloaded] = useState('')
  const state = session?.status?.state
  const title = titleOf(session)

  useEffect(() => setPreset(undefined), [route.id])
  useEffect(() => {
    document.title = [state === 'waiting' && 'Approval needed', title, 'tackle'].filter(Boolean).join(' · ')
  }, [state, title])

  const reload = (accept: string[]) =>
    attempt(async () => {
      setReloaded('')
      const { added, removed } = await api.reload(accept).finally(() => setReloads(reloads + 1))
      const changes = Object.entries({ Added: added, Removed: removed }).filter(([, names]) => names.length > 0)
      setReloaded(changes.map(([verb, names]) => `${verb}: ${names.join(', ')}`).join('\n'))
    })

  function drawTab(info: ServerInfo) {
    const preset = chosenPreset ?? presetOf(session, info)
    const choice = { info, preset, onPreset: setPreset, reloads }
    if (route.tab === 'jobs') return <Jobs polls={polls} />
    if (route.tab === 'setup') return <Setup chatId={route.id} />
    if (session && !session.status) return null
    if (route.tab === 'inspector') return <Inspector session={session} polls={polls} />
    if (route.tab === 'tools') {
      return <Tools key={route.id} info={info} session={session} usualPreset={preset} reloads={reloads} polls={polls} />
    }
    if (!session?.status) return <NewChat {...choice} onReload={() => reload([])} />
    return <Chat key={session.id} session={session} status={session.status} />
  }

  return (
    <div class={showsSidebar ? 'app shows-sidebar' : 'app'}>
      <button type="button" class="skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip the sessions
      </button>
      <Sidebar
        isDrawer={showsSidebar}
        route={route}
        cwd={info?.cwd ?? ''}
        refreshOn={[polls, route.id, state]}
        onClose={() => setShowsSidebar(false)}
      />
      <button type="button" class="scrim" aria-label="Close the sessions" onClick={() => setShowsSidebar(false)} />
      <main tabIndex={-1}>
        <header>
          <button type="button" class="quiet menu" aria-label="Sessions" onClick={() => setShowsSidebar(true)}>
            <Icon name="menu" />
          </button>
          <span class="title">{title}</span>
          <nav class="tabs" aria-label="Views">
            {TABS.map((tab) => (
              <a href={linkTo({ tab, id: route.id })} aria-current={tab === route.tab && 'page'}>
                {LABELS[tab]}
              </a>
            ))}
          </nav>
        </header>
        <div class="column banners">
          <Problem text={(error ?? reloadError)?.message ?? session?.problem} />
          {session && !session.isConnected && !session.problem && !error && (
            <Warning>
              <p>Reconnecting…</p>
            </Warning>
          )}
          {info && info.changedFiles.length > 0 && <ChangedFiles files={info.changedFiles} onReload={reload} />}
          <Output text={reloaded} onDismiss={() => setReloaded('')} />
        </div>
        {info && drawTab(info)}
      </main>
    </div>
  )
}

function ChangedFiles({ files, onReload }: { files: string[]; onReload(accept: string[]): void }) {
  return (
    <Warning>
      <p>Changed on disk: {files.join(', ')}. This decides what the agent may do, so check that the change is yours.</p>
      <button type="button" onClick={() => onReload(files)}>
        Reload presets
      </button>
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
  return first ? textOf(first.content).slice(0, 120) : ''
}

/** A session names a built-in preset as it is, and any other by its path. */
function presetOf(session: FollowedSession | undefined, { presets, defaultPreset }: ServerInfo): string {
  const used = session?.last('settings')?.preset
  return presets.find(({ name, file }) => used === file || used === name)?.name ?? defaultPreset
}
