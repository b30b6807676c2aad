import { ConfigError, type Harness, type Model, textOf } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Models } from '../models-service.ts'
import { oneLine, print, report } from '../output.ts'
import type { Dialogue } from './dialogue.ts'
import { listModels, printChoices, resolveChoice, type Server } from './server.ts'

const LIST_TIMEOUT_MS = 15_000
const MAX_LISTED = 40
const TEST_OUTPUT_TOKENS = 256
/** Some servers chat happily, and refuse only a request that offers tools, as every real one does. */
const TEST_TOOL = {
  name: 'read_file',
  description: 'Read a file.',
  parameters: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
}

/** A server that lists no models may still serve one, so a failure is only reported. */
export async function tryListModels(server: Server, signal: AbortSignal): Promise<string[]> {
  try {
    return await listModels(server, LIST_TIMEOUT_MS, signal)
  } catch (error) {
    signal.throwIfAborted()
    report(`The models could not be listed: ${messageOf(error)}`)
    return []
  }
}

export function askModel({ provider }: Server, names: string[], dialogue: Dialogue): Promise<string> {
  const listed = names.slice(0, MAX_LISTED)
  if (listed.length > 0) printChoices(listed.map((name) => [oneLine(name)]))
  if (names.length > listed.length) print(`     and ${names.length - listed.length} more, which you can give by name`)
  const usual = provider.defaultModel
  const isOffered = names.length === 0 || names.some((name) => name === usual || name.endsWith(`/${usual}`))
  return dialogue.askUntilValid('Model', isOffered ? usual : names[0], (answer) => {
    if (answer) return resolveChoice(answer, listed)
    throw new ConfigError("the model's name is missing. Give it as the server knows it.")
  })
}

/** Makes one small request, and gives the reply. */
export async function testModel(
  harness: Harness,
  models: Models,
  server: Server,
  model: Model,
  signal: AbortSignal,
): Promise<string> {
  const { adapter: _, ...connection } = server
  const { session } = await harness.openSession({ throwaway: true, model: model.label })
  const { content } = await models.send({
    ...{ ...connection, model, session, signal },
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
  return textOf(content)
}
