import { type ConfigPath, locate } from '@tackle/config'
import { type Context, Service } from 'cordis'
import type { NamedAgent } from '../agent/named.ts'
import type { Dispose } from '../registry.ts'
import type { Settings } from '../session/events.ts'
import { isTrustedFile } from '../trust/store.ts'
import type { Mount } from './mount.ts'
import { rowOf } from './row.ts'

/** The options that restrict an agent. The host enforces none itself, so each that is set needs a plugin to take it. */
export type Flags = Omit<Settings, 'preset'>

/** `ctx.preset`: what a plugin may know of the preset and the launch that it is part of. */
export class Preset extends Service {
  /** The real path of the working folder, which all sessions of this preset share. */
  readonly cwd: string
  /** `$TACKLE_HOME`. */
  readonly home: string
  private readonly mount: Mount

  /** @internal */
  constructor(ctx: Context, mount: Mount) {
    super(ctx, 'preset')
    this.mount = mount
    this.cwd = mount.cwd
    this.home = mount.home
  }

  /** The names of all the tools that ship with tackle, loaded or not. */
  builtInTools(): string[] {
    return this.mount.catalog.plugins.flatMap((plugin) => plugin.tools)
  }

  /** The loaded preset, policy and outside plugin files. The list is whole once the preset is ready. */
  files(): string[] {
    return [...this.mount.files.keys()]
  }

  /** Adds a file that this plugin has read to `files`, so that it is watched and guarded like the preset. */
  track(file: string): void {
    this.mount.track(file)
  }

  /** Whether `tackle trust` has recorded this project file, such as .mcp.json, as it is now. */
  trusts(file: string): boolean {
    return isTrustedFile(file, this.home)
  }

  /** The value of a restricting option. By asking, the plugin undertakes to enforce it. */
  flag<Name extends keyof Flags>(name: Name): Flags[Name] {
    this.mount.consumedFlags.add(name)
    return this.mount.settings[name]
  }

  /** Makes a named agent known to the host and to other plugins. */
  declareAgent(agent: NamedAgent): Dispose {
    return this.mount.namedAgents.add(this.ctx, agent)
  }

  /** The named agents. The list is whole once the preset is ready. */
  agents(): readonly NamedAgent[] {
    return this.mount.namedAgents.items
  }

  /** The command rules of `--allow`. */
  allowedCommands(): readonly string[] {
    return this.mount.allow
  }

  /** The `file:line` of a value in this plugin's config, such as `locate('deny', 0)`. */
  locate(...path: ConfigPath): string {
    const row = rowOf(this.ctx)
    return row?.config ? locate(row.config, path) : (row?.where ?? this.mount.preset.name)
  }

  /** Keeps a token like an API key: out of logs and results, and its environment variable from child processes. */
  keepSecret(value: string): void {
    if (value) this.mount.models.otherSecrets.add(this.ctx, value)
  }

  /** Tells the user of a problem that does not stop the start. */
  warn(text: string): void {
    this.mount.warn(text)
  }
}
