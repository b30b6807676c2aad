import { ConfigError, type Harness } from '@tackle/host'
import { redact, saveModelChoice } from '@tackle/host/internal'
import { MissingDownload } from '@tackle/model-local/manage'
import { messageOf } from '@tackle/plumbing'
import { offerDownload } from '../download.ts'
import { EXIT, interruptible } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { loadModels, type Models } from '../models-service.ts'
import { oneLine, print, printError, printWarning, report } from '../output.ts'
import { Dialogue } from '../setup/dialogue.ts'
import { askModel, testModel, tryListModels } from '../setup/model.ts'
import { chooseServer, type Server } from '../setup/server.ts'

/** Asks for a provider, a key and a model, tries them, and saves them in config.yml. */
export function setup(flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const { harness, models } = await loadModels()
    const dialogue = new Dialogue(signal)
    try {
      await configure(harness, models, flags, dialogue, signal)
      return EXIT.done
    } catch (error) {
      if (error instanceof ConfigError) throw error
      if (!signal.aborted) printError(messageOf(error))
      report('Nothing was saved.')
      return EXIT.failed
    } finally {
      dialogue.close()
      await harness.close()
    }
  })
}

async function configure(harness: Harness, models: Models, flags: Flags, dialogue: Dialogue, signal: AbortSignal) {
  const { server: chosen, names } = await chooseServer(models, flags, dialogue, signal)
  const isMoving = requireMovable(models, chosen)
  const isScripted = flags.model !== undefined && !dialogue.isTerminal
  const canSkipKey =
    names !== undefined || chosen.provider.inProcess || (isScripted && (chosen.apiKey || chosen.provider.keyOptional))
  const newKey = canSkipKey ? undefined : await askKey(chosen, dialogue)
  const server = { ...chosen, apiKey: newKey ?? chosen.apiKey }

  const given = flags.model?.split('/').slice(1).join('/')
  const name = given || (await askModel(server, names ?? (await tryListModels(server, signal)), dialogue))
  const model = { ...server.model, name, label: `${server.provider.name}/${name}` }
  try {
    server.adapter.check?.({ ...server, model })
  } catch (error) {
    if (!(error instanceof MissingDownload)) throw error
    await offerDownload(error, { isWanted: flags.download, signal, dialogue })
  }
  print(`Trying ${model.label} ...`)
  const reply = await testModel(harness, models, server, model, signal)
  print(`It answered: ${oneLine(redact(reply, [server.apiKey ?? ''])) || '(with no text)'}`)

  const { file } = models.userConfig
  // Without this, an address under a recent provider's name would read as a provider of the user's own.
  const like = server.provider.isRecent && model.baseUrl ? model.provider : undefined
  await saveModelChoice(file, { ...model, like, apiKey: newKey ?? (isMoving ? null : undefined) })
  print(`Saved in ${file}.`)
  for (const variable of ['TACKLE_MODEL', newKey && server.provider.keyVariable]) {
    if (variable && process.env[variable]) printWarning(`${variable} is set, and wins over what was saved. Unset it.`)
  }
}

async function askKey({ provider, apiKey }: Server, dialogue: Dialogue): Promise<string | undefined> {
  const hint = apiKey ? 'Enter keeps the one that is set' : provider.keyOptional ? 'Enter for none' : 'not shown'
  const key = await dialogue.askSecret(`API key for ${provider.name} (${hint})`)
  if (/[^!-~]/.test(key)) throw new ConfigError('that key has a space or a character outside ASCII. Copy it again.')
  if (key || apiKey || provider.keyOptional) return key || undefined
  throw new ConfigError(`"${provider.name}" needs an API key. Run "tackle setup" again when you have one.`)
}

/** Whether the saved settings are another server's. Saving the new address must not hand their secrets to it. */
function requireMovable(models: Models, { provider }: Server): boolean {
  const { providers, where } = models.userConfig
  const saved = providers.get(provider.name)
  if (!saved?.baseUrl || provider.baseUrl) return false
  if (!saved.headers && !saved.keyVariable) return true
  const advice = 'Give that entry a name of its own, and run "tackle setup" again.'
  throw new ConfigError(`"${provider.name}" has the credentials of another server. ${advice}`, {
    where: where('providers', provider.name),
  })
}
