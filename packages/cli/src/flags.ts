import { openAgent } from '@tackle/catalog'
import type { Agent, AgentOptions } from '@tackle/host'
import { printWarning } from './output.ts'

/** The flags that commands share. Each command is given only those that it declares. */
export interface Flags {
  preset?: string
  model?: string
  baseUrl?: string
  cwd?: string
  policy?: string
  agent?: string
  confine?: boolean
  yes?: boolean
  continue?: boolean
  resume?: string
  maxSteps?: number
  json?: boolean
  verbose?: boolean
}

const APPROVE_ALL = () => ({ choice: 'once' }) as const

export function agentOptions({ yes, json: _json, verbose: _verbose, ...options }: Flags): AgentOptions {
  return { ...options, onWarning: printWarning, ...(yes && { answer: APPROVE_ALL }) }
}

/** Opens an agent for the length of `work`. */
export async function withAgent<T>(options: AgentOptions, work: (agent: Agent) => T | Promise<T>): Promise<T> {
  const agent = await openAgent(options)
  try {
    return await work(agent)
  } finally {
    await agent.close()
  }
}
