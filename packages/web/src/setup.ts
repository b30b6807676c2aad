// Setting up a model from the page. A key comes in, and no answer or error carries one out.

import { ConfigError, type Provider } from '@tackle/host'
import { redact } from '@tackle/host/internal'
import { messageOf, ownCommand } from '@tackle/plumbing'
import type { Runtime } from '@tackle/runtime'
import {
  checkKey,
  type LoadedModels,
  listModels,
  loadModels,
  locateServer,
  type Models,
  modelOn,
  requireMovable,
  type Server,
  saveModel,
  testModel,
} from '@tackle/runtime/model-setup'

export interface ProviderChoice extends Pick<Provider, 'name' | 'regions' | 'defaultModel'> {
  /** Without its user, password and query, which may be secret. */
  baseUrl?: string | undefined
  key: 'set' | 'optional' | 'needed'
  inProcess: boolean
}

export interface SetupChoices {
  /** The model that config.yml names. */
  model?: string | undefined
  file: string
  providers: ProviderChoice[]
}

export interface ServerChoice {
  provider: string
  baseUrl?: string | undefined
  apiKey?: string | undefined
}

export interface SetupOutcome {
  model: string
  reply: string
  file: string
  warnings: string[]
}

export function describeSetup(runtime: Runtime): Promise<SetupChoices> {
  return withModels(runtime, undefined, async ({ models }) => ({
    model: models.userConfig.model,
    file: models.userConfig.file,
    providers: models.providers().map((provider) => describeProvider(models, provider)),
  }))
}

export function listServerModels(runtime: Runtime, choice: ServerChoice, signal: AbortSignal) {
  return withModels(runtime, choice.apiKey, async ({ models }) => ({
    models: await listModels(serverOf(models, choice), signal),
  }))
}

/** Tries the model, and saves it only if it answers. */
export function setUp(runtime: Runtime, choice: ServerChoice & { model: string }, signal: AbortSignal) {
  return withModels(runtime, choice.apiKey, async (loaded): Promise<SetupOutcome> => {
    const { models } = loaded
    const server = serverOf(models, choice)
    const model = modelOn(server, choice.model)
    try {
      server.adapter.check?.({ ...server, model })
    } catch (error) {
      if (!(error instanceof ConfigError && 'needsRuntime' in error)) throw error
      const command = ownCommand(`setup --model ${model.label} --download`)
      throw new ConfigError(`this model needs a download, which the page cannot make. In a terminal, run "${command}".`)
    }
    const reply = await testModel(loaded, server, model, { signal, report() {} })
    signal.throwIfAborted()
    const warnings = await saveModel(models, server, model, choice.apiKey)
    const usual = await modelOfNewChats(runtime)
    if (usual && usual !== model.label) {
      warnings.push(`New chats still start with ${usual}, which a flag, a variable or the preset names.`)
    }
    return { model: model.label, reply, file: models.userConfig.file, warnings }
  })
}

function describeProvider(models: Models, provider: Provider): ProviderChoice {
  const { name, baseUrl, regions, defaultModel, keyOptional, inProcess = false } = provider
  const address = baseUrl ? new URL(baseUrl) : undefined
  const withoutKey = keyOptional || inProcess ? 'optional' : 'needed'
  return {
    name,
    baseUrl: address && `${address.origin}${address.pathname}`.replace(/\/$/, ''),
    regions,
    defaultModel,
    key: hasKey(models, name) ? 'set' : withoutKey,
    inProcess,
  }
}

function hasKey(models: Models, provider: string): boolean {
  try {
    return locateServer(models, provider).apiKey !== undefined
  } catch {
    // It has no address yet, or a fault that choosing it will show.
    return false
  }
}

function serverOf(models: Models, { provider: name, baseUrl, apiKey }: ServerChoice): Server {
  const server = locateServer(models, name, baseUrl)
  const { provider } = server
  requireMovable(models, server)
  if (isElsewhere(server) && (provider.headers || (server.apiKey && !apiKey))) {
    const advice = 'Give the key for that address, or choose "openai-compatible".'
    throw new ConfigError(`the credentials of "${name}" are not sent to another server. ${advice}`)
  }
  if (apiKey) return { ...server, apiKey: checkKey(apiKey) }
  if (server.apiKey || provider.keyOptional || provider.inProcess) return server
  throw new ConfigError(`"${name}" needs an API key.`)
}

function isElsewhere({ baseUrl, provider }: Server): boolean {
  if (!provider.baseUrl) return false
  const own = [provider.baseUrl, ...Object.values(provider.regions ?? {})]
  return !own.some((address) => new URL(address).origin === new URL(baseUrl).origin)
}

async function modelOfNewChats({ agents }: Runtime): Promise<string | undefined> {
  // A fault in the preset is shown where a chat is begun, and the model is saved all the same.
  const agent = await agents.open({ throwaway: true }).catch(() => undefined)
  await agent?.close()
  return agent?.model?.label
}

async function withModels<T>(
  { agents: { cwd, home } }: Runtime,
  newKey: string | undefined,
  work: (loaded: LoadedModels) => Promise<T>,
): Promise<T> {
  const loaded = await loadModels({ preset: 'base', cwd, home, onWarning() {} })
  try {
    return await work(loaded)
  } catch (error) {
    // A server's refusal may quote the key.
    throw new ConfigError(redact(messageOf(error), [newKey ?? '', ...loaded.models.secrets()]))
  } finally {
    await loaded.harness.close()
  }
}
