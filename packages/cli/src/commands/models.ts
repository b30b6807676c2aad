import type { Model, ModelFacts, Provider } from '@tackle/host'
import { messageOf, ownCommand } from '@tackle/plumbing'
import { EXIT, interruptible } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { loadModels, type Models } from '../models-service.ts'
import { oneLine, print, printJson, printWarning, report, table } from '../output.ts'

const HEADINGS = ['MODEL', 'WINDOW', 'OUTPUT', 'IMAGES', 'EFFORTS', '$ IN', '$ OUT', '']
const UNKNOWN = 'unknown'

interface Row extends ModelFacts {
  model: string
  /** Whether its provider has a key or a config, or needs neither. */
  setUp: boolean
}

/** Lists the models of each provider that is set up, and the default model of each other. */
export function list(flags: Flags & { all?: boolean; refresh?: boolean }, only?: string): Promise<number> {
  return interruptible(async (signal) => {
    const { harness, models } = await loadModels(flags.preset)
    try {
      const providers = only ? [models.locate(modelOf(only.toLowerCase(), '')).provider] : models.providers()
      const options = { isNamed: only !== undefined, all: flags.all, refresh: flags.refresh, signal }
      const rows = (await Promise.all(providers.map((provider) => rowsOf(provider, models, options)))).flat()
      rows.sort((a, b) => Number(b.setUp) - Number(a.setUp))
      if (flags.json) printJson(rows)
      else print(table([HEADINGS, ...rows.map(cellsOf)]))
      if (!flags.json)
        report(`Prices are US dollars for a million tokens. For all of a provider: ${ownCommand()} models list NAME`)
      return EXIT.done
    } finally {
      await harness.close()
    }
  })
}

interface Options {
  isNamed: boolean
  all: boolean | undefined
  refresh: boolean | undefined
  signal: AbortSignal
}

async function rowsOf(provider: Provider, models: Models, options: Options): Promise<Row[]> {
  const { name, inProcess, keyOptional, baseUrl, defaultModel, knownModels = {} } = provider
  const { providers, model: chosen } = models.userConfig
  const saved = providers.get(name)
  const server = baseUrl || inProcess ? tryLocate(name, models) : undefined
  const isWanted = options.isNamed || saved !== undefined || chosen?.startsWith(`${name}/`) === true
  const setUp = server !== undefined && Boolean(inProcess || server.apiKey || (keyOptional && isWanted))
  const listed = server && setUp ? await listedBy(server, models, options) : []
  const isInFull = !inProcess && (setUp || options.isNamed || options.all)
  const known = isInFull ? Object.keys({ ...knownModels, ...saved?.models }) : []
  const usual = inProcess || !defaultModel ? [] : [defaultModel]
  return [...new Set([...usual, ...listed, ...known])]
    .filter((model) => !model.endsWith('*'))
    .map((model) => ({ model: `${name}/${model}`, ...models.facts(modelOf(name, model)), setUp }))
}

type Server = ReturnType<Models['locate']>

function tryLocate(name: string, models: Models): Server | undefined {
  try {
    return models.locate(modelOf(name, ''))
  } catch (error) {
    printWarning(messageOf(error))
    return undefined
  }
}

/** A server that does not answer costs only its own list. */
async function listedBy(server: Server, { serverFacts }: Models, { refresh, signal }: Options): Promise<string[]> {
  const { adapter, baseUrl } = server
  try {
    if (!adapter.describeModels) return (await adapter.listModels?.(server, signal)) ?? []
    if (!baseUrl) return Object.keys(await adapter.describeModels(server, signal))
    if (refresh || serverFacts.isDue(baseUrl)) await serverFacts.ask(adapter, server, signal)
  } catch (error) {
    signal.throwIfAborted()
    printWarning(`The models of ${server.provider.name} could not be listed; --refresh asks again. ${messageOf(error)}`)
  }
  return Object.keys(serverFacts.modelsAt(baseUrl))
}

function cellsOf({ model, contextWindow, maxOutputTokens, images, efforts, price, setUp }: Row): string[] {
  const count = (value: number | undefined) => value?.toLocaleString('en-US') ?? UNKNOWN
  const yesOrNo = (value: boolean) => (value ? 'yes' : 'no')
  return [
    oneLine(model),
    count(contextWindow),
    count(maxOutputTokens),
    images === undefined ? UNKNOWN : yesOrNo(images),
    efforts ? efforts.join(',') || 'none' : UNKNOWN,
    String(price?.input ?? UNKNOWN),
    String(price?.output ?? UNKNOWN),
    setUp ? '' : 'not set up',
  ]
}

function modelOf(provider: string, name: string): Model {
  return { label: `${provider}/${name}`, provider, name }
}
