import type { Agent, Provider } from '@tackle/host'
import { isObject } from '@tackle/plumbing'

const RECORD = 'compaction/window'

/** Logs the window that a server has named, so that a resumed session need not run into it again. */
export function recordWindow(agent: Agent, providers: Provider[]): void {
  const { session, model, contextWindow } = agent
  session.record(RECORD, { version: 1, model: model?.label, contextWindow, configured: configured(agent, providers) })
}

/** Applies what was learnt of the agent's model, unless the user has set another window since. */
export function restoreWindow(agent: Agent, providers: Provider[]): void {
  for (const event of agent.session.events) {
    if (event.type !== 'plugin' || event.plugin !== RECORD || !isObject(event.data)) continue
    const { data } = event
    const applies = data.model === agent.model?.label && data.configured === configured(agent, providers)
    if (applies && typeof data.contextWindow === 'number') agent.contextWindow = data.contextWindow
  }
}

function configured({ model }: Agent, providers: Provider[]): number | undefined {
  return providers.find(({ name }) => name === model?.provider)?.contextWindow
}
