import type { Agent } from './agent/agent.ts'
import { ConfigError } from './errors.ts'
import { Harness, type HarnessOptions, placesOf, type SessionOptions } from './harness.ts'
import type { Catalog } from './preset/catalog.ts'
import { keptSettings, type Settings } from './session/events.ts'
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

/** The session that the options ask to resume, if any, with the settings that it keeps. */
export function findLaunchSession(options: AgentOptions): { resume?: string; kept?: Settings | undefined } {
  const store = openSessionStore(options)
  const resume = options.resume ?? (options.continue ? store.latest() : undefined)
  if (resume !== undefined) return { resume, kept: settingsToResume(store, resume, options) }
  if (!options.continue) return {}
  throw new ConfigError(`there is no session of ${placesOf(options).cwd} to continue. Start a new one.`)
}

export async function openAgentWith(catalog: Catalog, options: AgentOptions): Promise<Agent> {
  const { resume, kept } = findLaunchSession(options)
  const harness = await Harness.load(catalog, options, kept)
  try {
    return await harness.open({ ...options, resume }, { replacesSettings: true, onClose: () => harness.close() })
  } catch (error) {
    await harness.close()
    throw error
  }
}

function settingsToResume(store: SessionStore, id: string, options: AgentOptions): Settings | undefined {
  const log = store.log(id)
  return options.preset === undefined ? keptSettings(log) : log.lastEvent('settings')
}
