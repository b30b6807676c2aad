import type { Agent } from './agent/agent.ts'
import { ConfigError } from './errors.ts'
import { Harness, type HarnessOptions, placesOf, type SessionOptions } from './harness.ts'
import type { Catalog } from './preset/catalog.ts'
import { keptSettings, lastEvent, type Settings } from './session/events.ts'
import { SessionStore } from './session/store.ts'

/** A harness and its one session. A resumed session keeps each setting that is not given here. */
export interface AgentOptions extends HarnessOptions, Omit<SessionOptions, 'parent'> {
  /** Resumes the folder's latest session. */
  continue?: boolean | undefined
}

export function openSessionStore(options: Pick<HarnessOptions, 'home' | 'cwd'> = {}): SessionStore {
  const { home, cwd } = placesOf(options)
  return new SessionStore(home, cwd)
}

export async function openAgentWith(catalog: Catalog, options: AgentOptions): Promise<Agent> {
  const store = openSessionStore(options)
  const resume = options.resume ?? (options.continue ? store.latest() : undefined)
  if (options.continue && resume === undefined) {
    throw new ConfigError(`there is no session of ${placesOf(options).cwd} to continue. Start a new one.`)
  }
  const harness = await Harness.load(
    catalog,
    options,
    resume === undefined ? undefined : settingsToResume(store, resume, options),
  )
  try {
    return await harness.open({ ...options, resume }, true)
  } catch (error) {
    await harness.close()
    throw error
  }
}

function settingsToResume(store: SessionStore, id: string, options: AgentOptions): Settings | undefined {
  const { events } = store.read(id)
  return options.preset === undefined ? keptSettings(id, events) : lastEvent(events, 'settings')
}
