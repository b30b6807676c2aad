import { ConfigError } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { listModels, type Server } from '@tackle/runtime/model-setup'
import { oneLine, print, report } from '../output.ts'
import type { Dialogue } from './dialogue.ts'
import { printChoices, resolveChoice } from './server.ts'

const MAX_LISTED = 40

/** A server that lists no models may still serve one, so a failure is only reported. */
export async function tryListModels(server: Server, signal: AbortSignal): Promise<string[]> {
  try {
    return await listModels(server, signal)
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
