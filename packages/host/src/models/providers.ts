import { didYouMean, nearest } from '@tackle/text'
import { ConfigError } from '../errors.ts'
import type { Model, ModelAdapter, Provider } from './adapter.ts'
import type { ProviderConfig, UserConfig } from './config.ts'

const CREDENTIAL_HEADER = /auth|key|token|secret|cookie/i

/** A provider, and the key that is saved for it. The key stays out of `Provider`, which any plugin may list. */
export interface Account {
  provider: Provider
  savedKey?: string | undefined
}

/** The adapters' providers with the user's config applied, and the user's own. */
export class Providers {
  readonly adapters: readonly ModelAdapter[]
  readonly config: UserConfig
  readonly all: Provider[]
  readonly keyVariables: string[]
  private readonly builtIn: Map<string, Provider>
  private readonly savedSecrets: string[]

  constructor(adapters: readonly ModelAdapter[], config: UserConfig) {
    this.adapters = adapters
    this.config = config
    this.builtIn = new Map(adapters.flatMap(({ providers }) => providers.map((row) => [row.name, row])))
    const names = new Set([...this.builtIn.keys(), ...config.providers.keys()])
    this.all = [...names].map((name) => this.merge(name, config.providers.get(name) ?? {}))
    // The usual variable still holds a key when the config names another.
    this.keyVariables = [...new Set([...this.builtIn.values(), ...this.all].flatMap((row) => row.keyVariable ?? []))]
    this.savedSecrets = [...config.providers.values()].flatMap(secretsIn)
  }

  find(name: string | undefined): Provider | undefined {
    return this.all.find((provider) => provider.name === name)
  }

  /** What is known of the server that a model is on. */
  accountOf({ provider: name, baseUrl }: Model): Account | undefined {
    const usual = this.builtIn.get(name)
    const own = this.config.providers.get(name)
    // A provider with no address of its own stands for any server, so its config holds only for the one that it names.
    const isElsewhere = baseUrl && own?.baseUrl && new URL(baseUrl).origin !== new URL(own.baseUrl).origin
    if (usual && !usual.baseUrl && isElsewhere) return { provider: usual }
    const provider = this.find(name)
    return provider && { provider, savedKey: own?.apiKey }
  }

  /** The providers that need a key and have one in the environment. */
  withKeyInEnvironment(): Provider[] {
    return this.all.filter((provider) => !provider.keyOptional && keyIn(provider.keyVariable))
  }

  secrets(): string[] {
    return this.savedSecrets.concat(this.keyVariables.flatMap((name) => keyIn(name) ?? []))
  }

  /** The config serves every preset, so a name that this one lacks is a fault only if it is close to one that it has. */
  rejectMisspellings(): void {
    const apis = this.adapters.map(({ api }) => api)
    for (const [name, { api, baseUrl }] of this.config.providers) {
      if (api && !apis.includes(api) && nearest(api, apis)) throw this.unknownApi(name, api)
      const meant = baseUrl || this.builtIn.has(name) ? undefined : nearest(name, this.builtIn.keys())
      if (!meant) continue
      throw new ConfigError(
        `there is no provider "${name}". Did you mean "${meant}"? One of your own needs a baseUrl.`,
        {
          where: this.config.where('providers', name),
        },
      )
    }
  }

  unknownApi(name: string, api: string): ConfigError {
    const apis = this.adapters.map((adapter) => adapter.api)
    return new ConfigError(`no plugin of this preset speaks the API "${api}". ${didYouMean(api, apis)}`, {
      where: this.config.where('providers', name, 'api'),
    })
  }

  private merge(name: string, { apiKey: _, api, ...own }: ProviderConfig): Provider {
    const usual = this.builtIn.get(name) ?? { name, api: this.adapters[0]?.api ?? '', keyOptional: !own.keyVariable }
    return { ...usual, ...own, api: api ?? usual.api }
  }
}

/** The environment's key wins over a saved one. */
export function keyOf({ provider, savedKey }: Account): string | undefined {
  return keyIn(provider.keyVariable) ?? savedKey
}

export function hasCredentials(account: Account): boolean {
  return keyOf(account) !== undefined || account.provider.headers !== undefined
}

/** Trimmed, since a key from a file with CRLF line ends has a carriage return. */
function keyIn(variable: string | undefined): string | undefined {
  return (variable && process.env[variable]?.trim()) || undefined
}

function secretsIn({ apiKey, headers = {} }: ProviderConfig): string[] {
  const tokens = Object.entries(headers).filter(([name]) => CREDENTIAL_HEADER.test(name))
  return tokens.map(([, value]) => value.replace(/^\w+ /, '')).concat(apiKey ?? [])
}
