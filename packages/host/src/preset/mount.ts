import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { messageOf } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import type { Events, Fiber } from 'cordis'
import type { NamedAgent } from '../agent/named.ts'
import { Agents, type OpenAgent } from '../agents.ts'
import { Commands } from '../commands.ts'
import { Context } from '../context.ts'
import { ConfigError } from '../errors.ts'
import { listenersOf } from '../listeners.ts'
import { Models } from '../models/service.ts'
import { runInScope } from '../plugin-scope.ts'
import { Prompt } from '../prompt.ts'
import { Registry } from '../registry.ts'
import type { Settings } from '../session/events.ts'
import { Tools } from '../tools/service.ts'
import type { Catalog, NameKind } from './catalog.ts'
import { loadPlugin, rowFault } from './load-plugin.ts'
import { displacedBuiltIns, yieldsName } from './names.ts'
import { type ResolvedPreset, resolvePreset } from './resolve.ts'
import { contextFor, type Row, rowOf } from './row.ts'
import { fileOfPreset, type PresetPlaces } from './search.ts'
import { type Flags, Preset } from './service.ts'

export interface MountOptions extends PresetPlaces {
  cwd: string
  settings: Settings
  extraRows: Row[]
  /** The command rules of `--allow`, which last for one run. */
  allow?: readonly string[] | undefined
  /** Stands in for the file that the settings name. */
  preset?: ResolvedPreset
  warn(text: string): void
  openAgent: OpenAgent
}

// Cordis declares its states as a const enum, which does not exist at run time for a bundler.
const ACTIVE = 2
const SLOW_START_MS = 10_000

/** A preset with its plugins running, in a Cordis root of its own: nothing is shared with another preset. */
export class Mount {
  readonly ctx = new Context()
  readonly catalog: Catalog
  readonly home: string
  readonly cwd: string
  readonly settings: Settings
  readonly warn: (text: string) => void
  readonly onRead: MountOptions['onRead']
  readonly allow: readonly string[]
  readonly preset: ResolvedPreset
  readonly tools: Tools
  readonly prompt: Prompt
  readonly models: Models
  readonly commands: Commands
  /** The hash of each loaded file, by path. */
  readonly files = new Map<string, string>()
  readonly namedAgents = new Registry<NamedAgent>()
  readonly consumedFlags = new Set<keyof Flags>()
  private readonly running: { row: Row; fiber: Fiber }[] = []
  private isReady = false

  private constructor(options: MountOptions) {
    this.catalog = options.catalog
    this.home = options.home
    this.cwd = options.cwd
    this.settings = options.settings
    this.warn = options.warn
    this.onRead = options.onRead
    this.allow = options.allow ?? []
    this.preset = options.preset ?? resolvePreset(fileOfPreset(options.settings.preset, options.catalog), options)
    for (const warning of displacedBuiltIns(this.preset, options)) this.warn(warning)
    this.preset.rows.push(...options.extraRows)
    for (const file of this.preset.files) this.track(file)
    this.tools = new Tools(this.ctx, () => this.whyClosed())
    this.prompt = new Prompt(this.ctx)
    this.models = new Models(this.ctx, this.home)
    this.commands = new Commands(this.ctx)
    new Preset(this.ctx, this)
    new Agents(this.ctx, options.openAgent)
  }

  /** Resolves only when every row is active. After any fault nothing is left running. */
  static async start(options: MountOptions): Promise<Mount> {
    const mount = new Mount(options)
    try {
      await mount.startRows()
      mount.requireFlagsConsumed()
      await mount.notify('preset/ready')
      mount.isReady = true
      return mount
    } catch (error) {
      await mount.dispose()
      throw error instanceof ConfigError ? error : new ConfigError(messageOf(error), { cause: error })
    }
  }

  track(file: string): void {
    this.onRead?.(file)
    this.files.set(file, hash('sha256', readFileSync(file)).slice(0, 16))
  }

  /** Waits for each listener in turn. */
  async notify<Name extends keyof Events>(name: Name, ...args: Parameters<Events[Name]>): Promise<void> {
    for (const { call } of listenersOf(this.ctx, name)) await call(...args)
  }

  async dispose(): Promise<void> {
    this.isReady = false
    await Promise.all(this.running.splice(0).map(({ fiber }) => fiber.dispose()))
  }

  private async startRows(): Promise<void> {
    const rows = this.preset.rows.filter((row) => !row.disabled)
    // All are loaded before any starts, so that a bad row stops the start before a plugin has done anything.
    const load = async (row: Row) => ({ row, ...(await runInScope({ row }, () => loadPlugin(row, this))) })
    const outcomes = await Promise.allSettled(rows.map(load))
    const plugins = outcomes.map((outcome) => {
      if (outcome.status === 'rejected') throw outcome.reason
      return outcome.value
    })
    for (const file of plugins.flatMap(({ files }) => files)) this.track(file)
    for (const [rank, { row, plugin, config }] of plugins.entries()) {
      const yields = (kind: NameKind, name: string) => yieldsName(row, kind, name, this.catalog)
      const ctx = contextFor(this.ctx, { ...row, rank, yields, warn: this.warn })
      this.running.push({ row, fiber: runInScope({ row }, () => ctx.plugin(plugin, config)) })
    }

    const fibers = () => [...this.ctx.registry.values()].flatMap((runtime) => [...runtime.fibers])
    const reminder = setTimeout(() => this.warnOfSlowRows(), SLOW_START_MS)
    while (fibers().some((fiber) => fiber.inertia)) await Promise.all(fibers().map((fiber) => fiber.inertia))
    clearTimeout(reminder)
    // Cordis reports neither a throw in apply nor an unmet inject unless it is asked.
    for (const fiber of fibers()) {
      await fiber.await().catch((error) => {
        const row = rowOf(fiber.ctx)
        throw row ? rowFault(row, 'failed to start', error) : error
      })
    }
    const waiting = this.running.find(({ fiber }) => fiber.state !== ACTIVE)
    if (waiting) throw this.unmetInject(waiting.row, waiting.fiber)
  }

  private warnOfSlowRows(): void {
    for (const { row } of this.running.filter(({ fiber }) => fiber.inertia)) {
      this.warn(`${row.where}: the plugin "${row.id}" is still starting. If its apply never ends, disable the row.`)
    }
  }

  private unmetInject(row: Row, fiber: Fiber): ConfigError {
    const service = Object.keys(fiber.inject).find((name) => !this.ctx.get(name)) ?? ''
    const provided = Object.entries(this.ctx.reflect.props).flatMap(([name, { type }]) =>
      type === 'service' ? name : [],
    )
    const provider = this.preset.rows.find(({ id, disabled }) => id === service && disabled)
    const advice = provider
      ? `Enable the row "${service}" (${provider.disabled?.where}), or disable this one too.`
      : `${didYouMean(service, provided)} Correct its inject list, or add the plugin that provides it.`
    return new ConfigError(
      `the plugin "${row.id}" needs the service "${service}", which no row provides. ${advice}`,
      row,
    )
  }

  private requireFlagsConsumed(): void {
    for (const name of ['policy', 'agent', 'confine'] as const) {
      if (!this.settings[name] || this.consumedFlags.has(name)) continue
      const advice = 'Enable the row that does, or leave the option out.'
      throw new ConfigError(`--${name} is set, but no plugin of this preset enforces it. ${advice}`, {
        where: this.preset.files[0],
      })
    }
  }

  private whyClosed(): string | undefined {
    if (!this.isReady) return 'the preset is not loaded'
    const stopped = this.running.find(({ fiber }) => fiber.state !== ACTIVE)
    return stopped && `the row "${stopped.row.id}" (${stopped.row.where}) is not active`
  }
}
