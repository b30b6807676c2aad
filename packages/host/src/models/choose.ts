import { ownCommand } from '@tackle/plumbing'
import { nearest } from '@tackle/text'
import { ConfigError } from '../errors.ts'
import type { Model } from './adapter.ts'
import { isBaseUrl, type UserConfig } from './config.ts'
import { hasCredentials, type Providers } from './providers.ts'

/** Where a model may be named, besides `TACKLE_MODEL` and config.yml. */
export interface ModelSources {
  option?: string | undefined
  baseUrl?: string | undefined
  /** What a resumed session last used. */
  session?: { model: string; baseUrl?: string | undefined } | undefined
  preset?: { label: string; where: string } | undefined
}

export function chooseModel(sources: ModelSources, providers: Providers): Model | undefined {
  const { option, baseUrl, session } = sources
  if (baseUrl !== undefined && !isBaseUrl(baseUrl)) {
    throw new ConfigError(
      'the base URL is not valid. Start it with http:// or https://, as in http://localhost:8000/v1.',
    )
  }
  const named = firstNamed(sources, providers)
  if (!named) return undefined
  const model = parseModel(named.label, providers, named.where)
  const kept = session?.model.startsWith(`${model.provider}/`) ? session.baseUrl : undefined

  // A base URL is given for a provider only when the two are given together.
  if (baseUrl !== undefined && baseUrl !== kept && option === undefined) {
    const account = providers.accountOf({ ...model, baseUrl })
    if (account && baseUrl !== account.provider.baseUrl && hasCredentials(account)) {
      const risk = `--base-url without --model would send the key of "${model.provider}" there.`
      throw new ConfigError(`${risk} If you mean that, add --model ${model.label}; if not, name another model.`)
    }
  }
  return { ...model, baseUrl: baseUrl ?? kept }
}

export function parseModel(label: string, providers: Providers, where: string | undefined): Model {
  const [first = '', ...rest] = label.trim().split('/')
  const provider = first.toLowerCase()
  const known = providers.find(provider)
  const name = rest.join('/') || known?.defaultModel
  if (provider && name) return { label: `${provider}/${name}`, provider, name }
  const advice = known ? `Write ${provider}/MODEL.` : `Write PROVIDER/MODEL, or run "${ownCommand()} setup".`
  throw new ConfigError(`"${label}" is not a model. ${advice}`, { where })
}

/** A fallback is first used when all else has failed, so a fault in one is reported at the start. */
export function checkFallbacks(fallbacks: UserConfig['fallbackModels'], providers: Providers): void {
  for (const { label, where } of fallbacks ?? []) {
    const { provider } = parseModel(label, providers, where)
    const names = providers.all.map(({ name }) => name)
    const meant = providers.find(provider) ? undefined : nearest(provider, names)
    if (meant) throw new ConfigError(`there is no provider "${provider}". Did you mean "${meant}"?`, { where })
  }
}

/** Why `chooseModel` found none, and what to set. */
export function noModel(providers: Providers): ConfigError {
  const withKey = providers.withKeyInEnvironment()
  const [first] = withKey
  if (!first) {
    const usual = providers.all.flatMap((row) => (row.defaultModel && !row.keyOptional && row.keyVariable) || [])
    const orKey = usual.length > 0 ? `, or set one of ${usual.join(', ')}` : ''
    return new ConfigError(`no model is set up. Run "${ownCommand()} setup", or pass --model PROVIDER/MODEL${orKey}.`)
  }
  const example = `${first.name}/${first.defaultModel ?? 'MODEL'}`
  const state = `no model is chosen, and there is a key for ${withKey.map(({ name }) => name).join(' and for ')}.`
  return new ConfigError(`${state} Pass --model ${example}, set TACKLE_MODEL, or run "${ownCommand()} setup".`)
}

function firstNamed(
  { option, session, preset }: ModelSources,
  providers: Providers,
): { label: string; where?: string } | undefined {
  const { config } = providers
  if (option !== undefined) return { label: option }
  if (process.env.TACKLE_MODEL) return { label: process.env.TACKLE_MODEL, where: 'TACKLE_MODEL' }
  if (session) return { label: session.model }
  if (preset) return preset
  if (config.model) return { label: config.model, where: config.where('model') }
  const [only, another] = providers.withKeyInEnvironment()
  return only?.defaultModel && !another ? { label: only.name } : undefined
}
