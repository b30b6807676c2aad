import { basename, resolve } from 'node:path'
import { catalog, listPresets, type PresetSummary } from '@tackle/catalog'
import type { Agent, AgentOptions, OpenAgentOptions } from '@tackle/host'
import {
  fileOfPreset,
  findLaunchSession,
  findPreset,
  openSessionStore,
  placesOf,
  type SessionStore,
} from '@tackle/host/internal'
import { expandTilde } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { Harnesses } from './harnesses.ts'
import { Refusal } from './refusal.ts'
import { type Limits, settingsToResume } from './resuming.ts'

/** How a session differs from what the launch asked for. The folder is the same for all. */
export type AgentRequest = Omit<AgentOptions, 'cwd' | 'home' | 'continue' | 'onWarning' | 'policy' | 'agent'> &
  Pick<OpenAgentOptions, 'policy' | 'agent'>

/** Opens the agents of one launch: it decides the preset, the limits and the model that each gets. */
export class Agents {
  readonly cwd: string
  readonly home: string
  readonly store: SessionStore
  readonly harnesses = new Harnesses()
  private readonly launch: AgentOptions
  /** The file of the preset that the launch turned out to have. */
  private launchPreset: string | undefined
  /** The model that was given, or that the given base URL turned out to be for. */
  private launchModel: string | undefined

  constructor(launch: AgentOptions) {
    const places = placesOf(launch)
    this.cwd = places.cwd
    this.home = places.home
    this.launch = { ...launch, ...places }
    this.launchModel = launch.model
    this.store = openSessionStore(places)
  }

  /** The name of the launch's preset among `presets()`. */
  get defaultPreset(): string {
    return this.presets().find(({ file }) => file === this.launchPreset)?.name ?? catalog.defaultPreset
  }

  /** Opens the very session that the flags describe. The user gave them, so they replace a stored session's. */
  async openLaunched(request: Omit<AgentRequest, 'policy' | 'agent'> = {}): Promise<Agent> {
    const options = { ...this.launch, ...request }
    const { resume, kept } = findLaunchSession(options)
    const agent = await this.harnesses.openAsGiven({ ...options, resume }, kept)
    this.launchPreset = fileOfPreset(agent.harness.settings.preset, catalog)
    if (options.model !== undefined || options.baseUrl !== undefined) this.launchModel = agent.model?.label
    return agent
  }

  /** Opens any other session, new or stored. Nobody answers its questions unless the request says who. */
  async open(request: AgentRequest = {}, onClose?: () => void): Promise<Agent> {
    const limits = this.limitsOf(request)
    const stored = request.resume === undefined ? undefined : this.store.log(request.resume)
    const settings = stored
      ? settingsToResume(stored, limits)
      : { ...limits, preset: limits.preset ?? this.launchPreset ?? this.launch.preset }
    const context = stored?.lastEvent('context')
    const model = request.model ?? context?.model ?? this.launchModel
    // The host gives a resumed session its own base URL, if it stays with that provider.
    const baseUrl = request.baseUrl ?? this.baseUrlFor(model)
    const { resume, throwaway, plugins, answer } = request
    const session = { resume, throwaway, plugins, answer, model, baseUrl }
    return this.harnesses.open(
      { ...this.launch, ...request, policy: undefined, agent: undefined, ...settings, ...session },
      onClose,
    )
  }

  /** A throwaway session with the settings of a stored one, which is only read. */
  async openLike(id: string, request: Pick<AgentRequest, 'model' | 'answer' | 'hasUser'> = {}): Promise<Agent> {
    const log = this.store.log(id)
    const model = request.model ?? log.lastEvent('context')?.model
    return this.open({ ...request, ...settingsToResume(log, this.limitsOf({})), model, throwaway: true })
  }

  /** The launch's base URL was given for one provider, and must not get another's key. */
  baseUrlFor(model: string | undefined): string | undefined {
    const providerOf = (label = '') => label.trim().split('/')[0]?.toLowerCase()
    return model && providerOf(model) === providerOf(this.launchModel) ? this.launch.baseUrl : undefined
  }

  /** The presets that have a name, and the launch's. */
  presets(): PresetSummary[] {
    const named = listPresets(this.home)
    const file = this.launchPreset
    if (file === undefined || named.some((preset) => preset.file === file)) return named
    // Its name keeps the extension, so that it hides no other.
    return [{ name: basename(file), file, description: 'The preset that tackle was started with' }, ...named]
  }

  /** The file of one of `presets()`. A path is never looked up here, since a preset is code. */
  presetNamed(name: string): string {
    const presets = this.presets()
    const preset = presets.find((candidate) => candidate.name === name)
    if (preset) return preset.file
    const names = presets.map((candidate) => candidate.name)
    throw new Refusal('not_found', `There is no preset "${name}". ${didYouMean(name, names)}`)
  }

  /** The file for a name or a path. */
  findPreset(reference: string): string {
    return findPreset(reference, { home: this.home, catalog })
  }

  private limitsOf(request: AgentRequest): Limits {
    const policy = request.policy === null ? undefined : (request.policy ?? this.launch.policy)
    return {
      preset: request.preset === undefined ? undefined : this.findPreset(request.preset),
      policy: policy === undefined ? undefined : resolve(expandTilde(policy)),
      agent: request.agent === null ? undefined : (request.agent ?? this.launch.agent),
      confine: request.confine || this.launch.confine,
    }
  }
}
