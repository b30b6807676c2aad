// The steps of setting up a model, whoever asks the questions: "tackle setup" or the page.

import { loadHarness } from '@tackle/catalog'
import { type AgentOptions, ConfigError, type Context, type Harness, type Model, textOf } from '@tackle/host'
import { isBaseUrl, redact, saveModelChoice } from '@tackle/host/internal'
import { ownCommand } from '@tackle/plumbing'

const LIST_TIMEOUT_MS = 15_000
const TEST_OUTPUT_TOKENS = 256
/** Some servers chat happily, and refuse only a request that offers tools, as every real one does. */
const TEST_TOOL = {
  name: 'read_file',
  description: 'Read a file.',
  parameters: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
}

export type Models = Context['models']

/** A provider's server, before any of its models is chosen. */
export type Server = ReturnType<Models['locate']>

export interface LoadedModels {
  harness: Harness
  models: Models
}

/** Loads a preset for the sake of its models. */
export async function loadModels(
  options: Pick<AgentOptions, 'preset' | 'cwd' | 'home' | 'onWarning'>,
): Promise<LoadedModels> {
  let models: Models | undefined
  const plugin = {
    inject: ['models'],
    apply(ctx: Context) {
      models = ctx.models
    },
  }
  const harness = await loadHarness({ ...options, plugins: [{ id: 'models-command', plugin }] })
  if (!models) throw new Error('The models service did not start.')
  return { harness, models }
}

export function locateServer(models: Models, provider: string, baseUrl?: string): Server {
  return models.locate({ label: provider, provider, name: '', baseUrl: baseUrl && checkUrl(baseUrl) })
}

export function checkUrl(text: string): string {
  if (isBaseUrl(text)) return text
  throw new ConfigError('a base URL starts with http:// or https://, as in http://localhost:8000/v1.')
}

export function checkKey(key: string): string {
  if (/[^!-~]/.test(key)) throw new ConfigError('that key has a space or a character outside ASCII. Copy it again.')
  return key
}

/** Whether the saved settings are another server's. Saving the new address must not hand their secrets to it. */
export function requireMovable(models: Models, { provider }: Server): boolean {
  const { providers, where } = models.userConfig
  const saved = providers.get(provider.name)
  if (!saved?.baseUrl || provider.baseUrl) return false
  if (!saved.headers && !saved.keyVariable) return true
  const advice = `Give that entry a name of its own, and run "${ownCommand()} setup" again.`
  throw new ConfigError(`"${provider.name}" has the credentials of another server. ${advice}`, {
    where: where('providers', provider.name),
  })
}

export async function listModels(server: Server, signal: AbortSignal, timeoutMs = LIST_TIMEOUT_MS): Promise<string[]> {
  const deadline = AbortSignal.timeout(timeoutMs)
  try {
    const { adapter } = server
    const either = AbortSignal.any([signal, deadline])
    if (adapter.describeModels) return Object.keys(await adapter.describeModels(server, either))
    return (await adapter.listModels?.(server, either)) ?? []
  } catch (error) {
    throw deadline.aborted ? new Error(`no answer within ${timeoutMs / 1000} s.`) : error
  }
}

export function modelOn(server: Server, name: string): Model {
  return { ...server.model, name, label: `${server.provider.name}/${name}` }
}

/** Makes one small request, and gives the reply. */
export async function testModel(
  { harness, models }: LoadedModels,
  { adapter: _, ...connection }: Server,
  model: Model,
  { signal, report }: { signal: AbortSignal; report(text: string): void },
): Promise<string> {
  const { session } = await harness.openSession({ throwaway: true, model: model.label })
  const { content } = await models.send({
    ...connection,
    model,
    session,
    signal,
    system: '',
    tools: [TEST_TOOL],
    messages: [{ role: 'user', content: [{ type: 'text', text: 'Reply with the word OK.' }] }],
    resetAt: 0,
    facts: models.facts(model),
    maxOutputTokens: TEST_OUTPUT_TOKENS,
    onDelta() {},
    onRetry: ({ reason }) => report(`retrying: ${reason}`),
    warn: report,
  })
  return redact(textOf(content), [connection.apiKey ?? ''])
}

/** Makes the model the default in config.yml. Gives a warning for each variable that wins over what was saved. */
export async function saveModel(models: Models, server: Server, model: Model, newKey?: string): Promise<string[]> {
  const apiKey = newKey ?? (requireMovable(models, server) ? null : undefined)
  // Without this, an address under a recent provider's name would read as a provider of the user's own.
  const like = server.provider.isRecent && model.baseUrl ? model.provider : undefined
  await saveModelChoice(models.userConfig.file, { ...model, like, apiKey })
  return ['TACKLE_MODEL', newKey && server.provider.keyVariable]
    .filter((variable) => variable && process.env[variable])
    .map((variable) => `${variable} is set, and wins over what was saved. Unset it.`)
}
