import { catalog } from '@tackle/catalog'
import { type Agent, type AgentOptions, ConfigError } from '@tackle/host'
import {
  fileOfPreset,
  Harness,
  placesOf,
  type ReloadResult,
  requireTrustUnchanged,
  type Settings,
} from '@tackle/host/internal'
import { messageOf } from '@tackle/plumbing'
import { AcceptedFiles } from './accepted-files.ts'
import { Refusal } from './refusal.ts'

interface Entry {
  options: AgentOptions
  loading: Promise<Harness>
  harness?: Harness
  /** Sessions with the same key share the entry. With none it closes after its last session. */
  key: string | undefined
  sessions: number
  warnings: Set<string>
  /** Files that were accepted after it had loaded them. */
  outdated: Set<string>
}

type OnClose = (() => void) | undefined

/** The loaded presets: one harness for all the sessions that have the same settings. */
export class Harnesses {
  readonly files = new AcceptedFiles()
  private readonly entries = new Set<Entry>()
  private isClosed = false

  /** `options` has all of the session's settings, and its preset as a file. */
  async open(options: AgentOptions, onClose?: OnClose): Promise<Agent> {
    const { preset } = options
    // A stored session or a job may name a project's preset that has changed since the user trusted it.
    if (preset !== undefined && !this.files.has(preset)) {
      await requireTrustUnchanged(preset, { home: placesOf(options).home, catalog })
    }
    return this.openOn(this.findOrLoad(options), options, onClose)
  }

  /** For options as the user gave them, which the host completes from `kept` and its defaults. */
  async openAsGiven(options: AgentOptions, kept: Settings | undefined): Promise<Agent> {
    return this.openOn(this.load(options, undefined, kept), options, undefined)
  }

  /** Moves one session to another preset. It keeps its conversation and what plugins hold for it. */
  async switchPreset(agent: Agent, preset: string): Promise<ReloadResult> {
    const from = this.entryOf(agent)
    const to = this.findOrLoad({ ...from.options, ...agent.harness.settings, preset })
    to.sessions++
    try {
      const harness = await to.loading
      this.files.requireUnchanged(harness.files)
      const result = await harness.adopt(agent)
      // Kept for nobody, it would keep its servers running.
      if (from.sessions === 1) from.key = undefined
      return result
    } finally {
      await this.leave(agent.harness === to.harness ? from : to)
    }
  }

  /** What a session's preset was loaded with, and what it warned of. */
  about(agent: Agent): { plugins: AgentOptions['plugins']; warnings: string[] } {
    const { options, warnings } = this.entryOf(agent)
    return { plugins: options.plugins, warnings: [...warnings] }
  }

  /** The files that a reload would apply, to new sessions or to open ones. */
  changedFiles(): string[] {
    const outdated = [...this.entries].flatMap((entry) => [...entry.outdated])
    return [...new Set([...this.files.changed(), ...outdated])]
  }

  /**
   * Applies the changes, if the user has seen every changed file named. The preset of `asking` is loaded
   * afresh in any case. One that has a busy session waits for the next reload.
   */
  async reload(seen: readonly string[], asking?: Agent): Promise<ReloadResult> {
    const accepted = this.files.accept(seen)
    for (const entry of this.entries) {
      // New sessions load afresh, and so also get what is not watched, such as config.yml.
      entry.key = undefined
      for (const file of accepted) if (entry.harness?.files.includes(file)) entry.outdated.add(file)
    }
    await this.unload([...this.entries].filter(({ sessions }) => sessions === 0))

    const due = [...this.entries].filter(
      ({ outdated, harness }) => outdated.size > 0 || (asking && harness === asking.harness),
    )
    const outcomes = await Promise.allSettled(due.map((entry) => this.bringUpToDate(entry)))
    const results = outcomes.map((outcome) => {
      if (outcome.status === 'fulfilled') return outcome.value
      const message = `${messageOf(outcome.reason)}\nThe last good version stays in use.`
      throw outcome.reason instanceof ConfigError ? new ConfigError(message) : new Refusal('conflict', message)
    })
    const all = (kind: keyof ReloadResult) => [...new Set(results.flatMap((result) => result[kind]))]
    return { added: all('added'), removed: all('removed') }
  }

  close(): Promise<void> {
    this.isClosed = true
    return this.unload([...this.entries])
  }

  private async openOn(entry: Entry, options: AgentOptions, onClose: OnClose): Promise<Agent> {
    entry.sessions++
    try {
      const harness = await entry.loading
      // The change may be a restriction, which a new session must not lack.
      if (options.resume === undefined) this.files.requireUnchanged(harness.files)
      const agent: Agent = await harness.open(options, {
        replacesSettings: true,
        onClose: async () => {
          onClose?.()
          await this.leave(this.entryOf(agent))
        },
      })
      return agent
    } catch (error) {
      await this.leave(entry)
      throw error
    }
  }

  private async leave(entry: Entry): Promise<void> {
    if (--entry.sessions === 0 && entry.key === undefined) await this.unload([entry])
  }

  private entryOf({ harness }: Agent): Entry {
    const entry = [...this.entries].find((candidate) => candidate.harness === harness)
    if (!entry) throw new Refusal('conflict', 'The session is closed.')
    return entry
  }

  private findOrLoad(options: AgentOptions): Entry {
    const key = keyOf(options)
    return [...this.entries].find((entry) => key !== undefined && entry.key === key) ?? this.load(options, key)
  }

  private load(options: AgentOptions, key: string | undefined, kept?: Settings): Entry {
    if (this.isClosed) throw new Refusal('conflict', 'tackle is shutting down.')
    this.files.requireUnchanged()
    const warnings = new Set<string>()
    const onWarning = (text: string) => {
      if (!warnings.has(text)) options.onWarning?.(text)
      warnings.add(text)
    }
    const loading = Harness.load(catalog, { ...options, onWarning }, kept).then(
      (harness) => {
        this.files.add(harness.files)
        entry.harness = harness
        const preset = fileOfPreset(harness.settings.preset, catalog)
        const actualKey = keyOf({ ...options, ...harness.settings, preset })
        if (![...this.entries].some((other) => other.key === actualKey)) entry.key = actualKey
        return harness
      },
      (error) => {
        this.entries.delete(entry)
        throw error
      },
    )
    const entry: Entry = { options, loading, key, sessions: 0, warnings, outdated: new Set() }
    this.entries.add(entry)
    return entry
  }

  private async bringUpToDate(entry: Entry): Promise<ReloadResult> {
    const harness = await entry.loading
    this.files.requireUnchanged(harness.files)
    entry.warnings.clear()
    // After a fault too, since the save that mends it may be to a file that is new.
    const result = await harness.reload().finally(() => this.files.add(harness.files))
    entry.outdated.clear()
    return result
  }

  private async unload(entries: Entry[]): Promise<void> {
    for (const entry of entries) this.entries.delete(entry)
    await Promise.allSettled(entries.map(async ({ loading }) => (await loading).close()))
  }
}

/** Rows that are given in code cannot be compared, so a preset that has any is not shared. */
function keyOf({ preset, policy, agent, confine, allow = [], plugins }: AgentOptions): string | undefined {
  if (preset === undefined || plugins?.length) return undefined
  return JSON.stringify([preset, policy, agent, Boolean(confine), allow])
}
