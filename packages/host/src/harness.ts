import { realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { nodeOf } from '@tackle/config'
import { expandTilde } from '@tackle/plumbing'
import { Agent } from './agent/agent.ts'
import { modelOf } from './agent/named.ts'
import { type Answerer, Questions } from './agent/questions.ts'
import type { RequestOptions } from './agent/requester.ts'
import { type AgentOpener, type OpenAgent, openOnSameHarness } from './agents.ts'
import { ConfigError } from './errors.ts'
import { defaultHome } from './home.ts'
import { introduceAgent } from './listeners.ts'
import type { Catalog } from './preset/catalog.ts'
import { choosePreset } from './preset/default.ts'
import { Mount, type MountOptions } from './preset/mount.ts'
import type { Row } from './preset/row.ts'
import { findPreset, presetName } from './preset/search.ts'
import type { Dispose } from './registry.ts'
import { keptSettings, type Settings, settingsOf } from './session/events.ts'
import { LogFile } from './session/log-file.ts'
import { Session } from './session/session.ts'
import { SessionStore } from './session/store.ts'

const DEFAULT_MAX_STEPS = 500

/** What to load, and for which folder. */
export interface HarnessOptions {
  /** A name or a path. Default: the project's if it is trusted, else the user's, else `standard`. */
  preset?: string | undefined
  /** The working folder. Default: the process's. */
  cwd?: string | undefined
  /** Default: `$TACKLE_HOME`, else `~/.tackle`. */
  home?: string | undefined
  /** The path of a policy file. */
  policy?: string | undefined
  /** The agent's id in the policy. */
  agent?: string | undefined
  /** Keeps the file tools inside the working folder. */
  confine?: boolean | undefined
  /** Command rules, such as `npm test *`, that run unasked. A resumed session does not keep them. */
  allow?: string[] | undefined
  /** More rows, given in code. `plugin` is a module or an object with `apply`. */
  plugins?: { id: string; plugin: object; config?: unknown }[] | undefined
  /** Gets the warnings that belong to no turn. Default: stderr. */
  onWarning?: ((text: string) => void) | undefined
  /** @internal What is behind `ctx.agents`. */
  agentOpener?: AgentOpener | undefined
}

/** Which session to open, and how. */
export interface SessionOptions extends RequestOptions {
  /** The id of a stored session. Default: a new one. */
  resume?: string | undefined
  /** Stores nothing. */
  throwaway?: boolean | undefined
  /** `provider/model`. */
  model?: string | undefined
  baseUrl?: string | undefined
  /** Default: 500. */
  maxSteps?: number | undefined
  /** Answers the agent's questions. Without it, whatever needs approval is refused. */
  answer?: Answerer | undefined
  /** A person is behind `answer`, and it handles questions that have `choices`. */
  hasUser?: boolean | undefined
  /** Makes this a subagent, which takes its parent's model, step limit and user, and never has more access. */
  parent?: Agent | undefined
  /** The id in the policy of a new subagent. Default: its parent's. */
  agent?: string | undefined
}

/** What only the code that loaded a harness may say of a session. */
interface Ownership {
  /** The caller has decided a stored session's settings, and they are this harness's from now on. */
  replacesSettings?: boolean
  /** Not called for a session that is closed by closing its harness. */
  onClose?(): Promise<void>
}

/** The tools that a reload brought and took. */
export interface ReloadResult {
  added: string[]
  removed: string[]
}

/** A loaded preset at work in one folder. It can have any number of sessions open. */
export class Harness {
  /** The stored sessions of the folder. */
  readonly sessions: SessionStore
  /** @internal */
  mount: Mount
  private readonly options: MountOptions
  /** Each with the way to end the plugins' subscriptions to its session. */
  private readonly agents = new Map<Agent, Dispose>()
  /** What a failed reload read, since the save that mends it may be to one of these. */
  private readonly attempted = new Set<string>()
  private closing: Promise<void> | undefined

  private constructor(options: MountOptions, mount: Mount) {
    this.options = options
    this.mount = mount
    this.sessions = new SessionStore(options.home, options.cwd)
  }

  /** @internal `kept` are the settings of a session to resume, which stand unless an option is given. */
  static async load(
    catalog: Catalog,
    options: HarnessOptions & Pick<SessionOptions, 'model'>,
    kept?: Settings,
  ): Promise<Harness> {
    const { home, cwd } = placesOf(options)
    const warn = options.onWarning ?? ((text: string) => void process.stderr.write(`warning: ${text}\n`))
    const launch = { cwd, model: options.model, warn }
    const settings = settingsOf({
      preset: await choosePreset({ home, catalog }, launch, options.preset, kept?.preset),
      policy: options.policy === undefined ? kept?.policy : resolve(expandTilde(options.policy)),
      agent: options.agent ?? kept?.agent,
      confine: options.confine ?? kept?.confine,
    })
    const { agentOpener = openOnSameHarness } = options
    const openAgent: OpenAgent = async (request) => agentOpener(request, await loading)
    const extraRows = (options.plugins ?? []).map(rowInCode)
    const mountOptions = { catalog, home, cwd, settings, warn, allow: options.allow, openAgent, extraRows }
    const loading: Promise<Harness> = Mount.start(mountOptions).then((mount) => new Harness(mountOptions, mount))
    return loading
  }

  /** The preset and the restrictions in force. */
  get settings(): Readonly<Settings> {
    return this.mount.settings
  }

  /** The loaded preset, policy and outside plugin files: those whose change a reload would apply. */
  get files(): string[] {
    return [...new Set([...this.mount.files.keys(), ...this.attempted])]
  }

  /** Opens a session. A stored one must have this harness's settings, so that resuming never widens access. */
  openSession(options: SessionOptions = {}): Promise<Agent> {
    return this.open(options, {})
  }

  /** Loads the preset afresh, or another in its place, and keeps the open sessions. After a fault nothing has changed. */
  async reload(preset?: string): Promise<ReloadResult> {
    const requireIdle = () => {
      for (const agent of this.agents.keys()) agent.tasks.requireIdle()
    }
    requireIdle()
    const old = this.mount
    const name = preset === undefined ? old.settings.preset : presetName(findPreset(preset, old), old.catalog)
    const onRead = (file: string) => this.attempted.add(file)
    const next = await Mount.start({ ...this.options, onRead, settings: { ...old.settings, preset: name } })
    const introduced = new Map<Agent, Dispose>()
    try {
      for (const agent of this.agents.keys()) introduced.set(agent, await introduceAgent(next.ctx, agent))
      requireIdle()
      if (this.closing || this.mount !== old) throw new Error('The harness was closed or reloaded meanwhile.')
    } catch (error) {
      for (const unsubscribe of introduced.values()) unsubscribe()
      await next.dispose()
      throw error
    }
    const [before, after] = [this.toolNames(old), this.toolNames(next)]
    this.mount = next
    this.attempted.clear()
    for (const [agent, unsubscribe] of introduced) if (this.agents.has(agent)) this.take(agent, unsubscribe)
    await old.dispose()
    return compareTools(before, after)
  }

  /** @internal Takes over an idle session from another harness of the folder. After a fault nothing has changed. */
  async adopt(agent: Agent): Promise<ReloadResult> {
    const task = agent.tasks.start('command')
    try {
      const before = this.toolNames(agent.mount, agent)
      this.take(agent, await introduceAgent(this.mount.ctx, agent))
      return compareTools(before, this.toolNames(this.mount, agent))
    } finally {
      task.finish()
    }
  }

  /** Closes every session and unloads every plugin. */
  close(): Promise<void> {
    this.closing ??= Promise.all([...this.agents.keys()].map((agent) => agent.close())).then(() => this.mount.dispose())
    return this.closing
  }

  /** @internal */
  async open(options: SessionOptions, { replacesSettings, onClose }: Ownership): Promise<Agent> {
    if (this.closing) throw new Error('The harness is closed. Load it again.')
    const { parent } = options
    const session = this.loadSession(options)
    try {
      const kept = replacesSettings ? undefined : keptSettings(session)
      const id = parent ? (kept ? kept.agent : (options.agent ?? parent.id)) : this.settings.agent
      if (kept) requireSameSettings(session, kept, { ...this.settings, agent: id })
      if (session.header.parentId && !parent) {
        const advice = `Resume ${session.header.parentId}, whose limits it runs under.`
        throw new ConfigError(`${session.header.id} is a subagent's session. ${advice}`)
      }
      const sources = { option: options.model, baseUrl: options.baseUrl, session: session.history.context }
      const agent: Agent = new Agent({
        harness: this,
        session,
        id,
        parent,
        model: modelOf(this.mount, { id, parent }, sources),
        maxSteps: options.maxSteps ?? parent?.maxSteps ?? DEFAULT_MAX_STEPS,
        requests: options,
        questions: parent?.questions ?? new Questions(options.answer, options.hasUser),
        onClose: async () => {
          agent.harness.agents.delete(agent)
          if (!agent.harness.closing) await onClose?.()
        },
      })
      this.agents.set(agent, await introduceAgent(this.mount.ctx, agent))
      return agent
    } catch (error) {
      await session.close()
      throw error
    }
  }

  /** Puts an agent in the hands of the present plugins, and out of those of the last. */
  private take(agent: Agent, unsubscribe: Dispose): void {
    agent.harness.agents.get(agent)?.()
    agent.harness.agents.delete(agent)
    agent.harness = this
    this.agents.set(agent, unsubscribe)
    agent.preamble.noteReload()
  }

  private loadSession({ resume, throwaway, parent }: SessionOptions): Session {
    const secrets = () => this.mount.models.secrets()
    if (resume === undefined) {
      const { header, folder } = this.sessions.allocate(parent?.session.header.id)
      const isStored = !throwaway && (parent?.session.isStored ?? true)
      return new Session({ header, secrets, ...(isStored && { folder }) })
    }
    const folder = this.sessions.folderOf(resume)
    const { file, stored } = LogFile.open(folder)
    const session = new Session({ header: stored.header, stored, folder, file, secrets })
    const lines = stored.damagedLines().slice(0, 10).join(', ')
    if (lines) {
      this.mount.warn(
        `The log in ${folder} is damaged (line ${lines}). Those lines are skipped, and the rest is loaded.`,
      )
    }
    if (stored.isPlanLost) {
      session.append({ type: 'plan', active: true })
      this.mount.warn('Plan mode is on, since a damaged line of the log may have turned it on. /plan off ends it.')
    }
    return session
  }

  private toolNames({ tools }: Mount, agent = [...this.agents.keys()].at(0)): string[] {
    return agent ? tools.permitted(agent).map(({ tool }) => tool.name) : tools.all().map(({ name }) => name)
  }
}

export function placesOf(options: Pick<HarnessOptions, 'home' | 'cwd'>): { home: string; cwd: string } {
  const folder = resolve(expandTilde(options.cwd ?? '.'))
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ConfigError(`the working folder ${folder} does not exist or is not a folder. Check the path.`)
  }
  return { home: options.home === undefined ? defaultHome() : resolve(options.home), cwd: realpathSync.native(folder) }
}

function compareTools(before: string[], after: string[]): ReloadResult {
  return {
    added: after.filter((name) => !before.includes(name)),
    removed: before.filter((name) => !after.includes(name)),
  }
}

function requireSameSettings(session: Session, kept: Settings, current: Settings): void {
  if (isDeepStrictEqual(settingsOf(kept), settingsOf(current))) return
  const settings = JSON.stringify(settingsOf(kept))
  throw new ConfigError(`the session ${session.header.id} has other settings: ${settings}. Open it with those.`)
}

function rowInCode({ id, plugin, config = {} }: NonNullable<HarnessOptions['plugins']>[number]): Row {
  const where = `plugins["${id}"]`
  return { id, name: id, file: '', where, patchedAt: [], module: plugin, config: nodeOf(config, where) }
}
