import { didYouMean } from '@tackle/text'
import { type Context, Service } from 'cordis'
import { ConfigError } from '../errors.ts'
import { type Dispose, Registry } from '../registry.ts'
import type { Connection, Model, ModelAdapter, Provider } from './adapter.ts'
import { chooseModel, type ModelSources, noModel, parseModel } from './choose.ts'
import { readUserConfig, type UserConfig } from './config.ts'
import { keyOf, Providers } from './providers.ts'

export { isBaseUrl } from './config.ts'
export { withImageFallback } from './images.ts'
export { saveModelChoice } from './save.ts'

const DEFAULT_CONTEXT_WINDOW = 128_000

/** `ctx.models`: the model APIs and their providers. */
export class Models extends Service {
  /** @internal */
  readonly userConfig: UserConfig
  /** @internal What plugins have asked to be kept like keys. */
  readonly otherSecrets = new Registry<string>()
  private readonly adapters = new Registry<ModelAdapter>()
  private merged: Providers | undefined

  /** @internal */
  constructor(ctx: Context, home: string) {
    super(ctx, 'models')
    this.userConfig = readUserConfig(home)
    ctx.on('preset/ready', () => {
      const { model, where } = this.userConfig
      this.known().rejectMisspellings()
      if (model !== undefined) parseModel(model, this.known(), where('model'))
    })
  }

  /** Adds a model API. */
  register(adapter: ModelAdapter): Dispose {
    if (this.adapters.items.some(({ api }) => api === adapter.api)) {
      throw new ConfigError(`the model API "${adapter.api}" is registered twice. Rename one, or disable one row.`)
    }
    return this.adapters.add(this.ctx, adapter)
  }

  /** Every provider, with the user's config applied. */
  providers(): Provider[] {
    return [...this.known().all]
  }

  /** The environment variables that hold API keys or other secrets, to be kept from child processes. */
  keyVariables(): string[] {
    const { items } = this.otherSecrets
    const others =
      items.length > 0 ? Object.keys(process.env).filter((name) => items.includes(process.env[name] ?? '')) : []
    return [...this.known().keyVariables, ...others]
  }

  /** @internal Every known key. This is asked for each event, so it must be cheap. */
  secrets(): readonly string[] {
    return [...this.otherSecrets.items, ...this.known().secrets()]
  }

  /** @internal The model that the sources name, if any. Its provider need not exist, nor have a key. */
  choose(sources: ModelSources): Model | undefined {
    return chooseModel(sources, this.known())
  }

  /** @internal */
  contextWindow(model: Model | undefined): number {
    return (model && this.known().accountOf(model)?.provider.contextWindow) ?? DEFAULT_CONTEXT_WINDOW
  }

  /** @internal Throws a ConfigError that says what is missing. */
  connect(model: Model | undefined): Connection & { adapter: ModelAdapter } {
    if (!model) throw noModel(this.known())
    const connection = this.locate(model)
    const { name, keyVariable, keyOptional } = connection.provider
    if (!connection.apiKey && !keyOptional) {
      const fix = keyVariable ? `Set ${keyVariable}, or run` : 'Run'
      throw new ConfigError(`there is no API key for "${name}". ${fix} "tackle setup".`)
    }
    if (connection.apiKey && /[^ -~]/.test(connection.apiKey)) {
      throw new ConfigError(`the API key for "${name}" has a line break or a character outside ASCII. Copy it again.`)
    }
    return connection
  }

  /** @internal As `connect`, but the key may be missing. */
  locate(model: Model): Connection & { adapter: ModelAdapter } {
    const known = this.known()
    const account = known.accountOf(model)
    const { file } = this.userConfig
    if (!account) {
      const names = known.all.map(({ name }) => name)
      const advice = `${didYouMean(model.provider, names)} Your own go under "providers" in ${file}.`
      throw new ConfigError(`there is no provider "${model.provider}". ${advice}`)
    }
    const { provider } = account
    const adapter = known.adapters.find(({ api }) => api === provider.api)
    if (!adapter) throw known.unknownApi(provider.name, provider.api)
    const baseUrl = model.baseUrl ?? provider.baseUrl
    if (!baseUrl) {
      const advice = `Pass --base-url URL, or set providers.${provider.name}.baseUrl in ${file}.`
      throw new ConfigError(`"${provider.name}" needs the address of its server. ${advice}`)
    }
    return { model, provider, adapter, baseUrl, apiKey: keyOf(account) }
  }

  private known(): Providers {
    const { items } = this.adapters
    if (this.merged?.adapters !== items) this.merged = new Providers(items, this.userConfig)
    return this.merged
  }
}
