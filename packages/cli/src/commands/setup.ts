import { ConfigError } from '@tackle/host'
import { MissingDownload } from '@tackle/model-local/manage'
import { messageOf, ownCommand } from '@tackle/plumbing'
import {
  checkKey,
  type LoadedModels,
  modelOn,
  requireMovable,
  type Server,
  saveModel,
  testModel,
} from '@tackle/runtime/model-setup'
import { offerDownload } from '../download.ts'
import { EXIT, interruptible } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { loadModels } from '../models-service.ts'
import { oneLine, print, printError, printWarning, report } from '../output.ts'
import { Dialogue } from '../setup/dialogue.ts'
import { askModel, tryListModels } from '../setup/model.ts'
import { chooseServer } from '../setup/server.ts'

/** Asks for a provider, a key and a model, tries them, and saves them in config.yml. */
export function setup(flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const loaded = await loadModels()
    const dialogue = new Dialogue(signal)
    try {
      await configure(loaded, flags, dialogue, signal)
      return EXIT.done
    } catch (error) {
      if (error instanceof ConfigError) throw error
      if (!signal.aborted) printError(messageOf(error))
      report('Nothing was saved.')
      return EXIT.failed
    } finally {
      dialogue.close()
      await loaded.harness.close()
    }
  })
}

async function configure(loaded: LoadedModels, flags: Flags, dialogue: Dialogue, signal: AbortSignal) {
  const { models } = loaded
  const { server: chosen, names } = await chooseServer(models, flags, dialogue, signal)
  requireMovable(models, chosen)
  const isScripted = flags.model !== undefined && !dialogue.isTerminal
  const wasFoundBySearch = names !== undefined
  const { inProcess, keyOptional } = chosen.provider
  const canSkipKey = wasFoundBySearch || inProcess || (isScripted && (chosen.apiKey || keyOptional))
  const newKey = canSkipKey ? undefined : await askKey(chosen, dialogue)
  const server = { ...chosen, apiKey: newKey ?? chosen.apiKey }

  const given = flags.model?.split('/').slice(1).join('/')
  const name = given || (await askModel(server, names ?? (await tryListModels(server, signal)), dialogue))
  const model = modelOn(server, name)
  try {
    server.adapter.check?.({ ...server, model })
  } catch (error) {
    if (!(error instanceof MissingDownload)) throw error
    await offerDownload(error, { isWanted: flags.download, signal, dialogue })
  }
  print(`Trying ${model.label} ...`)
  const reply = await testModel(loaded, server, model, { signal, report })
  print(`It answered: ${oneLine(reply) || '(with no text)'}`)

  const warnings = await saveModel(models, server, model, newKey)
  print(`Saved in ${models.userConfig.file}.`)
  for (const warning of warnings) printWarning(warning)
}

async function askKey({ provider, apiKey }: Server, dialogue: Dialogue): Promise<string | undefined> {
  const usualHint = provider.keyOptional ? 'Enter for none' : 'not shown'
  const hint = apiKey ? 'Enter keeps the one that is set' : usualHint
  const key = checkKey(await dialogue.askSecret(`API key for ${provider.name} (${hint})`))
  if (key || apiKey || provider.keyOptional) return key || undefined
  throw new ConfigError(`"${provider.name}" needs an API key. Run "${ownCommand()} setup" again when you have one.`)
}
