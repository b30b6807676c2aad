import { ConfigError, type Provider } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import { checkUrl, listModels, locateServer, type Models, type Server } from '@tackle/runtime/model-setup'
import { didYouMean } from '@tackle/text'
import type { Flags } from '../flags.ts'
import { print, table } from '../output.ts'
import type { Dialogue } from './dialogue.ts'

const SEARCH = 'local'
const SEARCH_TIMEOUT_MS = 3000

/** The server that the flags name, or that the user picks. `names` are its models, if a search found it. */
export async function chooseServer(
  models: Models,
  { model, baseUrl }: Flags,
  dialogue: Dialogue,
  signal: AbortSignal,
): Promise<{ server: Server; names?: string[] }> {
  const providers = models.providers()
  const name = model?.split('/')[0]?.toLowerCase() ?? (await askProvider(providers, baseUrl === undefined, dialogue))
  if (name === undefined) return searchLocal(models, dialogue, signal)
  const provider = providers.find((row) => row.name === name)
  const address = baseUrl ?? (provider && (await askAddress(provider, dialogue)))
  return { server: locateServer(models, name, address) }
}

export function printChoices(rows: string[][]): void {
  print(table(rows.map((row, index) => [`${index + 1}.`.padStart(4), ...row])))
}

/** The choice that an answer gives by its number; any other answer as it is. */
export function resolveChoice(answer: string, choices: string[]): string {
  return (/^\d+$/.test(answer) && choices[Number(answer) - 1]) || answer
}

/** Undefined when the provider's own address serves. */
async function askAddress({ baseUrl, inProcess, regions = {} }: Provider, dialogue: Dialogue) {
  if (!baseUrl && !inProcess) return dialogue.askUntilValid('Base URL', undefined, checkUrl)
  const names = Object.keys(regions)
  const current = names.find((name) => regions[name] === baseUrl)
  // Piped answers keep their order, so a script gives a region's address with --base-url.
  if (!current || !dialogue.isTerminal) return undefined
  printChoices(Object.entries(regions))
  const region = await askOneOf('Region of your key', names, current, dialogue)
  return region === current ? undefined : regions[region]
}

/** Undefined stands for a search. */
async function askProvider(providers: Provider[], offersSearch: boolean, dialogue: Dialogue) {
  const hasKey = ({ keyVariable }: Provider) => keyVariable && process.env[keyVariable]
  const servers = providers.filter(({ inProcess }) => !inProcess)
  const rows = servers.map((row) => [row.name, hasKey(row) ? `${row.keyVariable} is set` : ''])
  if (offersSearch) rows.push([SEARCH, 'look for a server on this machine'])
  // The answer "local" means the search, so these go by the name of their usual model.
  for (const { name, inProcess, defaultModel } of offersSearch ? providers : []) {
    if (inProcess) rows.push([`${name}/${defaultModel}`, 'download a small model and run it here, with no key'])
  }
  printChoices(rows)
  const names = rows.map(([name = '']) => name)
  const name = await askOneOf('Provider', names, providers.find(hasKey)?.name, dialogue)
  return name === SEARCH && !servers.some((row) => row.name === name) ? undefined : name.split('/')[0]
}

async function searchLocal(models: Models, dialogue: Dialogue, signal: AbortSignal) {
  const candidates = models.providers().filter(({ keyOptional, baseUrl }) => keyOptional && baseUrl)
  const answers = await Promise.allSettled(
    candidates.map(async ({ name }) => {
      const server = locateServer(models, name)
      return { server, names: await listModels(server, signal, SEARCH_TIMEOUT_MS) }
    }),
  )
  signal.throwIfAborted()
  const found = answers.flatMap((answer) =>
    answer.status === 'fulfilled' && answer.value.names.length > 0 ? answer.value : [],
  )
  const names = found.map(({ server }) => server.provider.name)
  if (found.length > 1) printChoices(names.map((name) => [name]))
  const name = found.length > 1 ? await askOneOf('Server', names, names[0], dialogue) : names[0]
  const chosen = found.find(({ server }) => server.provider.name === name)
  if (chosen) {
    print(`Found ${name} at ${new URL(chosen.server.baseUrl).host}.`)
    return chosen
  }
  const tried = candidates.map(({ name, baseUrl = '' }) => `${name} (${new URL(baseUrl).host})`).join(', ')
  const setup = `${ownCommand()} setup`
  const advice = `Start one, or run "${setup} --base-url URL". "${setup} --model local/smollm2" needs none.`
  throw new Error(`no server with a model answered. Tried: ${tried}. ${advice}`)
}

function askOneOf(question: string, names: string[], fallback: string | undefined, dialogue: Dialogue) {
  return dialogue.askUntilValid(question, fallback, (answer) => {
    const name = resolveChoice(answer.toLowerCase(), names)
    if (names.includes(name)) return name
    // The answer is not repeated: it may be a key that came a line too early.
    throw new ConfigError(`that is not one of the choices. ${didYouMean(name, names)}`)
  })
}
