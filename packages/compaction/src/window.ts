import type { Agent } from '@tackle/host'
import { isObject } from '@tackle/plumbing'

const RECORD = 'compaction/window'

/** Logs the window that a server has named, so that a resumed session need not run into it again. */
export function recordWindow({ session, model, contextWindow }: Agent, configured: number | undefined): void {
  session.record(RECORD, { version: 1, model: model?.label, contextWindow, configured })
}

/** Applies what was learnt of the agent's model, unless the window that is configured for it has changed since. */
export function restoreWindow(agent: Agent, configured: number | undefined): void {
  for (const { data } of agent.session.eventsOf('plugin', RECORD)) {
    if (!isObject(data)) continue
    const applies = data.model === agent.model?.label && data.configured === configured
    if (applies && typeof data.contextWindow === 'number') agent.contextWindow = data.contextWindow
  }
}
