import type { Provider } from './adapter.ts'
import type { ProviderConfig } from './config.ts'

/** A provider as the user has it: a built-in row with their changes, or one of their own. */
export function mergeProvider(
  name: string,
  config: ProviderConfig,
  builtIn: ReadonlyMap<string, Provider>,
  defaultApi: string,
): Provider {
  const { apiKey: _key, models: _models, like, region, api, body, ...own } = config
  const base = baseOf(name, config, builtIn, defaultApi)
  const regional = region === undefined ? undefined : base.regions?.[region]
  return {
    ...base,
    ...(regional && { baseUrl: regional }),
    ...(own.keyVariable && { otherKeyVariable: undefined }),
    ...own,
    ...(api && { api, preferredApi: undefined }),
    ...(body && { body: { ...base.body, ...body } }),
  }
}

/** Whether the config means a server of the user's own, by a name that has since been built in. */
export function shadows(usual: Provider | undefined, { api, baseUrl, like }: ProviderConfig): boolean {
  if (usual?.inProcess) return baseUrl !== undefined || api !== undefined
  if (!usual?.isRecent || !baseUrl || like === usual.name) return false
  const addresses = [usual.baseUrl, ...Object.values(usual.regions ?? {})]
  return !addresses.includes(baseUrl.replace(/\/+$/, ''))
}

function baseOf(
  name: string,
  config: ProviderConfig,
  builtIn: ReadonlyMap<string, Provider>,
  defaultApi: string,
): Provider {
  const usual = builtIn.get(name)
  const model = config.like === undefined ? undefined : builtIn.get(config.like)
  if (usual && !shadows(usual, config)) return { ...usual, ...(model && behaviourOf(model)) }
  const own = { name, api: defaultApi, keyOptional: !config.keyVariable }
  if (model) return { ...own, ...behaviourOf(model) }
  if (!usual || usual.inProcess) return own
  // It is most likely the same maker, by either of its APIs. The built-in key never goes there.
  const preferredApi = usual.api === defaultApi ? usual.preferredApi : usual.api
  return { ...own, ...behaviourOf(usual), api: defaultApi, preferredApi, defaultModel: usual.defaultModel }
}

/** All of a row but its name, address and key. */
function behaviourOf(row: Provider) {
  const { api, preferredApi, quirks, body, toolCalls, knownModels, contextWindow, limits } = row
  return { api, preferredApi, quirks, body, toolCalls, knownModels, contextWindow, limits }
}
