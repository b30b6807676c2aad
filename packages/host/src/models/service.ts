import { didYouMean } from '@tackle/text'
import { type Context, Service } from 'cordis'
import { ConfigError } from '../errors.ts'
import { type Dispose, Registry } from '../registry.ts'
import type { Connection, Model, ModelAdapter, Provider } from './adapter.ts'

export const DEFAULT_CONTEXT_WINDOW = 128_000

/** Where a model may be named, in the order that they count. */
export interface ModelSources {
  option?: string | undefined
  baseUrl?: string | undefined
  /** What a resumed session last used. */
  session?: { model: string; baseUrl?: string | undefined } | undefined
  preset?: { label: string; where: string } | undefined
}

/** `ctx.models`: the model APIs and their providers. */
export class Models extends Service {
  private readonly adapters = new Registry<ModelAdapter>()

  /** @internal */
  constructor(ctx: Context, _home: string) {
    super(ctx, 'models')
  }

  /** Adds a model API. */
  register(adapter: ModelAdapter): Dispose {
    return this.adapters.add(this.ctx, adapter)
  }

  /** Every provider, with the user's config applied. */
  providers(): Provider[] {
    return this.adapters.items.flatMap((adapter) => adapter.providers)
  }

  /** The environment variables that hold API keys, to be kept from child processes. */
  keyVariables(): string[] {
    return this.providers().flatMap((provider) => provider.keyVariable ?? [])
  }

  /** @internal Every known key. This is asked for each event, so it must be cheap. */
  secrets(): readonly string[] {
    return this.keyVariables().flatMap((name) => process.env[name] || [])
  }

  /** @internal The model that the sources name, if any. It checks no provider and no key. */
  choose({ option, baseUrl, session, preset }: ModelSources): Model | undefined {
    const given = option ?? (process.env.TACKLE_MODEL || undefined)
    if (given) return parseModel(given, baseUrl)
    if (session) return parseModel(session.model, baseUrl ?? session.baseUrl)
    return preset && parseModel(preset.label, undefined, preset.where)
  }

  /** @internal */
  contextWindow(model: Model | undefined): number {
    return this.providers().find(({ name }) => name === model?.provider)?.contextWindow ?? DEFAULT_CONTEXT_WINDOW
  }

  /** @internal Throws a ConfigError that says what is missing. */
  connect(model: Model | undefined): Connection & { adapter: ModelAdapter } {
    if (!model) throw new ConfigError('no model is set up. Run "tackle setup", or pass --model PROVIDER/MODEL.')
    const providers = this.providers()
    const provider = providers.find(({ name }) => name === model.provider)
    const adapter = this.adapters.items.find(({ api }) => api === provider?.api)
    if (!provider || !adapter) {
      const names = providers.map(({ name }) => name)
      throw new ConfigError(`there is no provider "${model.provider}". ${didYouMean(model.provider, names)}`)
    }
    const apiKey = provider.keyVariable && process.env[provider.keyVariable]
    return { model, provider, adapter, baseUrl: model.baseUrl ?? provider.baseUrl, apiKey }
  }
}

function parseModel(label: string, baseUrl: string | undefined, where?: string): Model {
  const [, provider, name] = /^([^/]+)\/(.+)$/.exec(label.trim()) ?? []
  if (!provider || !name) throw new ConfigError(`"${label}" is not a model. Write PROVIDER/MODEL.`, { where })
  return { label: `${provider.toLowerCase()}/${name}`, provider: provider.toLowerCase(), name, baseUrl }
}
