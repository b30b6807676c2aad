import { ConfigError, type ModelError } from '../errors.ts'
import type { Agent } from './agent.ts'

/** Hands the session to the next of `fallbackModels` when its model cannot be reached. Says whether one took over. */
export async function fallBack(agent: Agent, error: ModelError): Promise<boolean> {
  if (error.kind !== 'unavailable') return false
  const { preset, models } = agent.mount
  const fallbacks = preset.fallbackModels ?? models.userConfig.fallbackModels ?? []
  const labels = [...new Set(fallbacks.flatMap(({ label }) => models.choose({ option: label })?.label ?? []))]
  const former = agent.model?.label ?? ''
  for (const label of labels.slice(labels.indexOf(former) + 1)) {
    try {
      agent.requester.switchTo(label)
    } catch (fault) {
      if (!(fault instanceof ConfigError)) throw fault
      agent.warn(`The fallback ${label} is passed over: ${fault.message}`)
      continue
    }
    agent.warn(`${label} takes over from ${former}, until you choose another model. ${error.message}`)
    // The policy may show this model other tools.
    await agent.refreshContext()
    return true
  }
  return false
}
