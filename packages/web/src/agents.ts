import { basename, resolve } from 'node:path'
import { catalog, demoOptions, listPresets, openAgent } from '@tackle/catalog'
import { type AgentOptions, type Answerer, ConfigError, type SessionOptions } from '@tackle/host'
import {
  fileOfPreset,
  findPreset,
  lastEvent,
  openSessionStore,
  placesOf,
  type SessionStore,
  type Settings,
} from '@tackle/host/internal'
import { expandTilde } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { type Limits, narrow } from './access.ts'
import { Harnesses, type Lease } from './harnesses.ts'
import { Refusal } from './http.ts'
import type { ServerInfo } from './protocol.ts'

export type LaunchOptions = Omit<AgentOptions, 'resume' | 'continue' | 'throwaway' | 'plugins'>

/** Opens the server's agents: it decides the preset, the limits and the model that each gets. */
export class Agents {
  readonly store: SessionStore
  readonly harnesses: Harnesses
  private readonly options: LaunchOptions
  private readonly places: { home: string; cwd: string; onWarning: LaunchOptions['onWarning'] }
  private readonly limits: Limits
  private readonly launchFile: string
  /** The model that was given, or that the given base URL turned out to be for. */
  private launchModel: string | undefined

  constructor(options: LaunchOptions) {
    const { policy, agent, confine = true, onWarning } = options
    this.options = options
    this.places = { ...placesOf(options), onWarning }
    this.limits = { policy: policy === undefined ? undefined : resolve(expandTilde(policy)), agent, confine }
    this.launchFile = findPreset(options.preset ?? catalog.defaultPreset, { home: this.places.home, catalog })
    this.store = openSessionStore(this.places)
    this.harnesses = new Harnesses(this.places)
  }

  /** Loads the launch's preset, so that a fault in it or in a flag stops the start. */
  async start(): Promise<void> {
    const { model, baseUrl } = this.options
    const settings = { ...this.limits, preset: this.launchFile }
    const { agent, close } = await this.harnesses.open(settings, { model, baseUrl, throwaway: true })
    if (model !== undefined || baseUrl !== undefined) this.launchModel = agent.model?.label
    await close()
  }

  info(): ServerInfo {
    const presets = this.presets()
    return {
      cwd: this.places.cwd,
      defaultPreset: presets.find(({ file }) => file === this.launchFile)?.name ?? catalog.defaultPreset,
      presets,
      changedFiles: this.harnesses.changedFiles(),
    }
  }

  /** Opens a new session on a preset that is known by name. A path is never looked up, since a preset is code. */
  open(name: string | undefined, options: Pick<SessionOptions, 'model' | 'answer' | 'throwaway'>) {
    const file = name === undefined ? this.launchFile : this.fileOf(name)
    const session = { ...options, ...this.sessionOptions(options.model ?? this.launchModel) }
    return this.harnesses.open({ ...this.limits, preset: file }, session)
  }

  /** Takes a stored session's lock, to continue it with the model that it last had. */
  async resume(id: string, answer: Answerer): Promise<Lease> {
    const { stored, settings, context } = this.settingsOf(id)
    const options = { ...this.sessionOptions(context?.model ?? this.launchModel, context?.baseUrl), answer, resume: id }
    if (Boolean(stored.confine) === Boolean(settings.confine)) return this.harnesses.open(settings, options)
    // A shared harness opens only a session that has its very settings already.
    return this.openAlone({ ...options, ...settings })
  }

  /** A throwaway session with the settings of a stored one, which is only read. */
  openLike(id: string): Promise<Lease> {
    return this.harnesses.open(this.settingsOf(id).settings, { throwaway: true })
  }

  async openDemo(answer: Answerer): Promise<Lease> {
    return this.openAlone({ ...this.limits, answer, ...(await demoOptions()) })
  }

  /** The base URL was given for one provider, and must not get another's key. */
  baseUrlFor(model: string | undefined): string | undefined {
    const providerOf = (label = '') => label.trim().split('/')[0]?.toLowerCase()
    return model && providerOf(model) === providerOf(this.launchModel) ? this.options.baseUrl : undefined
  }

  private sessionOptions(model: string | undefined, storedBaseUrl?: string): SessionOptions {
    return { model, baseUrl: this.baseUrlFor(model) ?? storedBaseUrl, maxSteps: this.options.maxSteps }
  }

  private settingsOf(id: string) {
    const { events } = this.store.read(id)
    const stored: Settings | undefined = lastEvent(events, 'settings')
    if (!stored) {
      const advice = 'Continue it in the terminal, giving its preset and any restrictions again.'
      throw new ConfigError(`the log of the session ${id} has no settings, so its limits are unknown. ${advice}`)
    }
    const settings = { ...narrow(stored, this.limits), preset: fileOfPreset(stored.preset, catalog) }
    return { stored, settings, context: lastEvent(events, 'context') }
  }

  private async openAlone(options: AgentOptions): Promise<Lease> {
    this.harnesses.requireUnchanged()
    return this.harnesses.lend(await openAgent({ ...this.places, ...options }))
  }

  private presets(): ReturnType<typeof listPresets> {
    const named = listPresets(this.places.home)
    if (named.some(({ file }) => file === this.launchFile)) return named
    // Its name keeps the extension, so that it hides no other.
    return [{ name: basename(this.launchFile), file: this.launchFile, description: 'Given with --preset' }, ...named]
  }

  private fileOf(name: string): string {
    const presets = this.presets()
    const preset = presets.find((candidate) => candidate.name === name)
    if (preset) return preset.file
    const names = presets.map((candidate) => candidate.name)
    throw new Refusal('not_found', `There is no preset "${name}". ${didYouMean(name, names)}`)
  }
}
