import { didYouMean, nearest } from '@tackle/text'
import { ConfigError } from '../errors.ts'
import type { Model, ModelAdapter, Provider } from './adapter.ts'
import type { ProviderConfig, UserConfig } from './config.ts'
import { mergeProvider, shadows } from './merge-provider.ts'

const CREDENTIAL_HEADER = /auth|key|token|secret|cookie/i

/** A provider, and what is saved for it. The key stays out of `Provider`, which any plugin may list. */
export interface Account {
  provider: Provider
  saved?: ProviderConfig | undefined
}

/** The adapters' providers with the user's config applied, and the user's own. */
export class Providers {
  readonly adapters: readonly ModelAdapter[]
  readonly config: UserConfig
  readonly all: Provider[]
  readonly keyVariables: string[]
  readonly savedSecrets: string[]
  private readonly builtIn: Map<string, Provider>

  constructor(adapters: readonly ModelAdapter[], config: UserConfig) {
    this.adapters = adapters
    this.config = config
    this.builtIn = new Map(adapters.flatMap(({ providers }) => providers.map((row) => [row.name, row])))
    const names = new Set([...this.builtIn.keys(), ...config.providers.keys()])
    this.all = [...names].map((name) =>
      mergeProvider(name, config.providers.get(name) ?? {}, this.builtIn, adapters[0]?.api ?? ''),
    )
    // The usual variable still holds a key when the config names another.
    this.keyVariables = [...new Set([...this.builtIn.values(), ...this.all].flatMap(variablesOf))]
    this.savedSecrets = [...config.providers.values()].flatMap(secretsIn)
  }

  find(name: string | undefined): Provider | undefined {
    return this.all.find((provider) => provider.name === name)
  }

  /** What is known of the server that a model is on. */
  accountOf({ provider: name, baseUrl }: Model): Account | undefined {
    const usual = this.builtIn.get(name)
    const saved = this.config.providers.get(name)
    // A provider with no address of its own stands for any server, so its config holds only for the one that it names.
    const isElsewhere = baseUrl && saved?.baseUrl && new URL(baseUrl).origin !== new URL(saved.baseUrl).origin
    if (usual && !usual.baseUrl && isElsewhere && !usual.inProcess) return { provider: usual }
    const provider = this.find(name)
    return provider && { provider, saved }
  }

  /** The providers that need a key and have one in the environment. */
  withKeyInEnvironment(): Provider[] {
    const found = this.all.filter((provider) => !provider.keyOptional && keyOf({ provider }))
    // A key that used to choose the model by itself still does, when more variables become known.
    const established = found.filter(({ isRecent, keyVariable }) => !isRecent && keyIn(keyVariable))
    return established.length > 0 ? established : found
  }

  secrets(): string[] {
    return this.savedSecrets.concat(this.keyVariables.flatMap((name) => keyIn(name) ?? []))
  }

  /** The config serves every preset, so a name that this one lacks is a fault only if it is close to one that it has. */
  rejectMisspellings(): void {
    const apis = this.adapters.map(({ api }) => api)
    for (const [name, { api, baseUrl, like, region }] of this.config.providers) {
      const fault = (message: string, ...path: string[]) =>
        new ConfigError(message, { where: this.config.where('providers', name, ...path) })
      if (api && !apis.includes(api) && nearest(api, apis)) throw this.unknownApi(name, api)
      if (like && !this.builtIn.has(like) && nearest(like, this.builtIn.keys())) throw this.unknownLike(name, like)
      const regions = Object.keys(this.find(name)?.regions ?? {})
      if (region && this.builtIn.has(name) && !regions.includes(region)) {
        const advice = regions.length > 0 ? `It has ${regions.join(' and ')}.` : 'Give a baseUrl instead.'
        throw fault(`"${name}" has no region "${region}". ${advice}`, 'region')
      }
      const meant = baseUrl || this.builtIn.has(name) ? undefined : nearest(name, this.builtIn.keys())
      if (meant) {
        throw fault(`there is no provider "${name}". Did you mean "${meant}"? One of your own needs a baseUrl.`)
      }
    }
  }

  /** Throws if a provider is to behave like one that this preset lacks. */
  requireLike({ provider, saved }: Account): void {
    if (saved?.like && !this.builtIn.has(saved.like)) throw this.unknownLike(provider.name, saved.like)
  }

  /** A warning for each of the user's providers that has the name of a built-in one. */
  shadowWarnings(): string[] {
    return [...this.config.providers].flatMap(([name, saved]) => {
      const usual = this.builtIn.get(name)
      if (!shadows(usual, saved)) return []
      const orLike = usual?.inProcess ? '' : `, or add "like: ${name}" to build on it`
      const where = this.config.where('providers', name)
      return `${where}: your provider "${name}" is used in place of the built-in one. Rename it${orLike}.`
    })
  }

  unknownApi(name: string, api: string): ConfigError {
    const apis = this.adapters.map((adapter) => adapter.api)
    return new ConfigError(`no plugin of this preset speaks the API "${api}". ${didYouMean(api, apis)}`, {
      where: this.config.where('providers', name, 'api'),
    })
  }

  private unknownLike(name: string, like: string): ConfigError {
    const advice = didYouMean(like, this.builtIn.keys())
    return new ConfigError(`there is no built-in provider "${like}" to be like. ${advice}`, {
      where: this.config.where('providers', name, 'like'),
    })
  }
}

/** The environment's key wins over a saved one, unless it is in a variable that other programs use too. */
export function keyOf({ provider, saved }: Account): string | undefined {
  return keyIn(provider.keyVariable) ?? saved?.apiKey ?? keyIn(provider.otherKeyVariable)
}

export function hasCredentials(account: Account): boolean {
  return keyOf(account) !== undefined || account.provider.headers !== undefined
}

function variablesOf({ keyVariable, otherKeyVariable }: Provider): string[] {
  return [keyVariable, otherKeyVariable].filter((name) => name !== undefined)
}

/** Trimmed, since a key from a file with CRLF line ends has a carriage return. */
function keyIn(variable: string | undefined): string | undefined {
  return (variable && process.env[variable]?.trim()) || undefined
}

function secretsIn({ apiKey, headers = {} }: ProviderConfig): string[] {
  const tokens = Object.entries(headers).filter(([name]) => CREDENTIAL_HEADER.test(name))
  return tokens.map(([, value]) => value.replace(/^\w+ /, '')).concat(apiKey ?? [])
}
