import type { Agent, AgentOptions, HarnessOptions } from '@tackle/host'
import { Harness, openAgentWith } from '@tackle/host/internal'
import { catalog } from './catalog.ts'

export * from '@tackle/host'

/** Loads a preset for one folder. Open sessions on it, and close it when done. */
export function loadHarness(options: HarnessOptions = {}): Promise<Harness> {
  return Harness.load(catalog, options)
}

/** Loads a preset and opens one session on it. Closing the agent unloads the preset. */
export function openAgent(options: AgentOptions = {}): Promise<Agent> {
  return openAgentWith(catalog, options)
}
