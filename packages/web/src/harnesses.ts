import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { loadHarness } from '@tackle/catalog'
import {
  type Agent,
  ConfigError,
  type Context,
  type Harness,
  type HarnessOptions,
  type Provider,
  type SessionOptions,
} from '@tackle/host'
import type { Settings } from '@tackle/host/internal'
import { messageOf } from '@tackle/plumbing'
import { Refusal } from './http.ts'
import type { ReloadOutcome } from './protocol.ts'

/** An open session. Close it through `close`, so that a harness that is no longer needed goes with it. */
export interface Lease {
  agent: Agent
  close(): Promise<void>
}

interface Shared {
  harness: Harness
  providers(): Provider[]
  warnings: Set<string>
}

interface Entry {
  loading: Promise<Shared>
  users: number
}

type Places = Pick<HarnessOptions, 'cwd' | 'home' | 'onWarning'>

/**
 * One harness for all the sessions that have the same settings. An agent may be able to edit its own preset or policy,
 * so a file that has changed is loaded again only after the user has asked for a reload.
 */
export class Harnesses {
  private readonly places: Places
  private readonly entries = new Map<string, Entry>()
  /** The hash of each file that was ever loaded, as the user last accepted it. */
  private readonly accepted = new Map<string, string | undefined>()
  /** Each open session, with the accepted files that it does not have yet. */
  private readonly lent = new Map<Agent, Set<string>>()

  constructor(places: Places) {
    this.places = places
  }

  /** The files that a reload would apply, to new sessions or to open ones. */
  changedFiles(): string[] {
    return [...new Set([...this.unaccepted(), ...[...this.lent.values()].flatMap((lacked) => [...lacked])])]
  }

  /** Throws if one of `files` has changed; by default, if any has, since what a preset loads is not known beforehand. */
  requireUnchanged(files?: string[]): void {
    const changed = this.unaccepted().filter((file) => files?.includes(file) ?? true)
    if (changed.length === 0) return
    throw new Refusal('conflict', `Changed since it was loaded: ${changed.join(', ')}. Check it, then reload presets.`)
  }

  /** Includes a session in reloads, until it is closed. */
  lend(agent: Agent): Lease {
    this.track(agent.harness)
    this.lent.set(agent, new Set())
    const close = () => {
      this.lent.delete(agent)
      return agent.close()
    }
    return { agent, close }
  }

  /** `settings.preset` is a file. */
  async open(settings: Settings, options: SessionOptions): Promise<Lease & Omit<Shared, 'harness'>> {
    const key = JSON.stringify([settings.preset, settings.policy, settings.agent, Boolean(settings.confine)])
    const entry = this.entries.get(key) ?? { loading: this.load(settings), users: 0 }
    this.entries.set(key, entry)
    entry.users++
    const { harness, ...about } = await entry.loading.catch((error) => {
      if (this.entries.get(key) === entry) this.entries.delete(key)
      throw error
    })
    const leave = async () => {
      if (--entry.users === 0 && this.entries.get(key) !== entry) await harness.close()
    }
    try {
      // The change may be a restriction, which a new session must not lack.
      if (options.resume === undefined) this.requireUnchanged(harness.files)
      const { agent, close } = this.lend(await harness.openSession(options))
      return { ...about, agent, close: () => close().finally(leave) }
    } catch (error) {
      await leave()
      throw error
    }
  }

  /** Applies the changes, if the user has seen every changed file named. A busy session waits for the next reload. */
  async reload(seen: string[]): Promise<ReloadOutcome> {
    this.requireUnchanged([...this.accepted.keys()].filter((file) => !seen.includes(file)))
    for (const file of this.unaccepted()) {
      this.accepted.set(file, hashOf(file))
      for (const [{ harness }, lacked] of this.lent) if (harness.files.includes(file)) lacked.add(file)
    }
    await this.retire((entry) => entry.users === 0)
    const behind = new Set([...this.lent].flatMap(([{ harness }, lacked]) => (lacked.size > 0 ? harness : [])))
    const results = await Promise.allSettled([...behind].map((harness) => this.bringUpToDate(harness)))
    const outcomes = results.map((result) => {
      if (result.status === 'fulfilled') return result.value
      const code = result.reason instanceof ConfigError ? 'config' : 'conflict'
      throw new Refusal(code, `${messageOf(result.reason)}\nAn open session keeps the last good version.`)
    })
    const all = (kind: keyof ReloadOutcome) => [...new Set(outcomes.flatMap((outcome) => outcome[kind]))]
    return { added: all('added'), removed: all('removed') }
  }

  close(): Promise<void> {
    return this.retire(() => true)
  }

  private unaccepted(): string[] {
    return [...this.accepted].flatMap(([file, hash]) => (hashOf(file) === hash ? [] : file))
  }

  private track({ files }: Harness): void {
    for (const file of files) if (!this.accepted.has(file)) this.accepted.set(file, hashOf(file))
  }

  private async bringUpToDate(harness: Harness): Promise<ReloadOutcome> {
    this.requireUnchanged(harness.files)
    // After a fault too, since the save that mends it may be to a file that is new.
    const outcome = await harness.reload().finally(() => this.track(harness))
    for (const [agent, lacked] of this.lent) if (agent.harness === harness) lacked.clear()
    return outcome
  }

  private async retire(shouldClose: (entry: Entry) => boolean): Promise<void> {
    const closing = [...this.entries.values()].filter(shouldClose)
    this.entries.clear()
    await Promise.allSettled(closing.map(async ({ loading }) => (await loading).harness.close()))
  }

  private async load(settings: Settings): Promise<Shared> {
    this.requireUnchanged()
    const warnings = new Set<string>()
    let providers = (): Provider[] => []
    const apply = ({ models }: Context) => {
      providers = () => models.providers()
    }
    const harness = await loadHarness({
      ...this.places,
      ...settings,
      plugins: [{ id: 'web:providers', plugin: { inject: ['models'], apply } }],
      onWarning: (text) => {
        if (!warnings.has(text)) this.places.onWarning?.(text)
        warnings.add(text)
      },
    })
    this.track(harness)
    return { harness, providers, warnings }
  }
}

function hashOf(file: string): string | undefined {
  try {
    return createHash('sha256').update(readFileSync(file)).digest('hex')
  } catch {
    // A file that has gone has changed too.
    return undefined
  }
}
