import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { loadHarness } from '@tackle/catalog'
import type { Agent, Context, Harness, HarnessOptions, Provider, SessionOptions } from '@tackle/host'
import type { Settings } from '@tackle/host/internal'
import { Refusal } from './http.ts'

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

  constructor(places: Places) {
    this.places = places
  }

  changedFiles(): string[] {
    return [...this.accepted].flatMap(([file, hash]) => (hashOf(file) === hash ? [] : file))
  }

  /** Throws if one of `files` has changed; by default, if any has, since what a preset loads is not known beforehand. */
  requireUnchanged(files?: string[]): void {
    const changed = this.changedFiles().filter((file) => files?.includes(file) ?? true)
    if (changed.length === 0) return
    throw new Refusal('conflict', `Changed since it was loaded: ${changed.join(', ')}. Check it, then reload presets.`)
  }

  /** Starts to watch the files of a harness. */
  track({ files }: Harness): void {
    for (const file of files) if (!this.accepted.has(file)) this.accepted.set(file, hashOf(file))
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
      const agent = await harness.openSession(options)
      return { ...about, agent, close: () => agent.close().finally(leave) }
    } catch (error) {
      await leave()
      throw error
    }
  }

  /** Loads afresh from now on, if the user has seen every changed file named. Open sessions keep what they have. */
  reload(seen: string[]): Promise<void> {
    this.requireUnchanged([...this.accepted.keys()].filter((file) => !seen.includes(file)))
    for (const file of this.accepted.keys()) this.accepted.set(file, hashOf(file))
    return this.retire((entry) => entry.users === 0)
  }

  close(): Promise<void> {
    return this.retire(() => true)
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
