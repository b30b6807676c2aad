import { ownCommand } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { type Context, Service } from 'cordis'
import { ConfigError } from '../errors.ts'
import { supervise } from '../plugin-scope.ts'
import { type Dispose, Registry } from '../registry.ts'
import type { Connection, Interceptor, Model, ModelAdapter, ModelReply, ModelRequest, Provider } from './adapter.ts'
import { checkFallbacks, chooseModel, type ModelSources, noModel, parseModel } from './choose.ts'
import { configStamp, readUserConfig, type UserConfig } from './config.ts'
import { factsIn, type ModelFacts, mergeFacts } from './facts.ts'
import { keyOf, Providers } from './providers.ts'
import { ServerFacts } from './server-facts.ts'

export { isBaseUrl } from './config.ts'
export { saveModelChoice } from './save.ts'

const DEFAULT_CONTEXT_WINDOW = 128_000

/** `ctx.models`: the model APIs and their providers. */
export class Models extends Service {
  /** @internal */
  userConfig: UserConfig
  /** @internal */
  readonly serverFacts: ServerFacts
  /** @internal What plugins have asked to be kept like keys. */
  readonly otherSecrets = new Registry<string>()
  private readonly home: string
  private readonly adapters = new Registry<ModelAdapter>()
  private readonly interceptors = new Registry<Interceptor>()
  /** The keys of a config that has since been replaced. They may still be valid. */
  private formerSecrets: string[] = []
  private merged: Providers | undefined

  /** @internal */
  constructor(ctx: Context, home: string) {
    super(ctx, 'models')
    this.home = home
    this.userConfig = readUserConfig(home)
    this.serverFacts = new ServerFacts(home)
    ctx.on('preset/ready', () => {
      check(this.known())
      for (const text of this.known().shadowWarnings()) ctx.get('preset')?.warn(text)
    })
  }

  /** Adds a model API. */
  register(adapter: ModelAdapter): Dispose {
    if (this.adapters.items.some(({ api }) => api === adapter.api)) {
      throw new ConfigError(`the model API "${adapter.api}" is registered twice. Rename one, or disable one row.`)
    }
    return this.adapters.add(this.ctx, adapter)
  }

  /** Puts a function round every request to a model, whatever its API. The first row's is outermost. */
  intercept(interceptor: Interceptor): Dispose {
    return this.interceptors.add(this.ctx, interceptor)
  }

  /** Every provider, with the user's config applied. */
  providers(): Provider[] {
    return [...this.known().all]
  }

  /** What is known of a model: from the user's config, else from its server, else from its provider's row. */
  facts(model: Model): ModelFacts {
    const account = this.known().accountOf(model)
    if (!account) return {}
    const { provider, saved } = account
    const baseUrl = model.baseUrl ?? provider.baseUrl
    return mergeFacts(
      factsIn(saved?.models, model.name),
      { contextWindow: saved?.contextWindow },
      baseUrl ? this.serverFacts.of({ model, provider, baseUrl }) : {},
      factsIn(provider.knownModels, model.name),
      { contextWindow: provider.contextWindow },
    )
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
    return [...this.otherSecrets.items, ...this.known().secrets(), ...this.formerSecrets]
  }

  /** @internal Reads config.yml again if it has changed. After a fault in it nothing has changed. */
  refresh(): void {
    if (configStamp(this.userConfig.file) === this.userConfig.stamp) return
    const next = new Providers(this.adapters.items, readUserConfig(this.home))
    check(next)
    this.formerSecrets = [...new Set([...this.formerSecrets, ...this.known().savedSecrets])]
    this.userConfig = next.config
    this.merged = next
  }

  /** @internal The model that the sources name, if any. Its provider need not exist, nor have a key. */
  choose(sources: ModelSources): Model | undefined {
    return chooseModel(sources, this.known())
  }

  /** @internal Throws if one of these is no model, or its provider is misspelt. */
  checkFallbacks(fallbacks: UserConfig['fallbackModels']): void {
    checkFallbacks(fallbacks, this.known())
  }

  /** @internal */
  contextWindow(model: Model | undefined): number {
    return (model && this.facts(model).contextWindow) ?? DEFAULT_CONTEXT_WINDOW
  }

  /** @internal The output limit that the user has set for a model. */
  savedOutputLimit(model: Model): number | undefined {
    return factsIn(this.known().accountOf(model)?.saved?.models, model.name).maxOutputTokens
  }

  /** @internal Throws a ConfigError that says what is missing. */
  connect(model: Model | undefined): Connection & { adapter: ModelAdapter } {
    if (!model) throw noModel(this.known())
    const connection = this.locate(model)
    const { name, keyVariable, keyOptional, inProcess } = connection.provider
    if (!connection.apiKey && !keyOptional && !inProcess) {
      const fix = keyVariable ? `Set ${keyVariable}, or run` : 'Run'
      throw new ConfigError(`there is no API key for "${name}". ${fix} "${ownCommand()} setup".`)
    }
    if (connection.apiKey && /[^ -~]/.test(connection.apiKey)) {
      throw new ConfigError(`the API key for "${name}" has a line break or a character outside ASCII. Copy it again.`)
    }
    connection.adapter.check?.(connection)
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
    known.requireLike(account)
    const { provider } = account
    if (provider.inProcess && model.baseUrl) {
      throw new ConfigError(`"${provider.name}" runs its models in this process. Leave out --base-url.`)
    }
    const baseUrl = provider.inProcess ? '' : (model.baseUrl ?? provider.baseUrl)
    const adapter = this.adapterOf(provider)
    if (baseUrl === undefined) {
      const advice = `Pass --base-url URL, or set providers.${provider.name}.baseUrl in ${file}.`
      throw new ConfigError(`"${provider.name}" needs the address of its server. ${advice}`)
    }
    return { model, provider, adapter, baseUrl, apiKey: keyOf(account) }
  }

  /** @internal */
  async send(request: ModelRequest): Promise<ModelReply> {
    const { provider } = request
    const usual = this.supervised(this.adapterOf(provider))
    const preferred = this.adapters.items.find(({ api }) => api === provider.preferredApi)
    const { sendRequest } = await import('./send.ts')
    return sendRequest(request, { usual, preferred: preferred && this.supervised(preferred) }, this.interceptors.items)
  }

  /** A throw from a stream's callback then fails the request, which would otherwise wait for ever. */
  private supervised(adapter: ModelAdapter): ModelAdapter {
    const row = this.adapters.rowOf(adapter)
    return { ...adapter, request: (request) => supervise({ row }, () => adapter.request(request)) }
  }

  private adapterOf({ name, api }: Provider): ModelAdapter {
    const adapter = this.adapters.items.find((candidate) => candidate.api === api)
    if (!adapter) throw this.known().unknownApi(name, api)
    return adapter
  }

  private known(): Providers {
    const { items } = this.adapters
    if (this.merged?.adapters !== items) this.merged = new Providers(items, this.userConfig)
    return this.merged
  }
}

function check(providers: Providers): void {
  const { model, fallbackModels, where } = providers.config
  providers.rejectMisspellings()
  if (model !== undefined) parseModel(model, providers, where('model'))
  checkFallbacks(fallbackModels, providers)
}
