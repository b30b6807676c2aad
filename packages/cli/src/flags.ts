import type { Agent, AgentOptions, Effort } from '@tackle/host'
import { type Chat, Runtime, type RuntimeOptions } from '@tackle/runtime'
import { printWarning } from './output.ts'

/** The flags that commands share. Each command is given only those that it declares. */
export interface Flags {
  preset?: string
  model?: string
  baseUrl?: string
  download?: boolean
  cwd?: string
  policy?: string
  agent?: string
  confine?: boolean
  yes?: boolean
  allow?: string[]
  continue?: boolean
  resume?: string
  maxSteps?: number
  effort?: Effort
  maxCost?: number
  maxTokens?: number
  json?: boolean
  verbose?: boolean
}

const APPROVE_ALL = () => ({ choice: 'once' }) as const

export function agentOptions({
  yes,
  download: _download,
  json: _json,
  verbose: _verbose,
  ...options
}: Flags): AgentOptions {
  return { ...options, onWarning: printWarning, ...(yes && { answer: APPROVE_ALL }) }
}

/** Opens an agent for the length of `work`. */
export function withAgent<T>(options: AgentOptions, work: (agent: Agent) => T | Promise<T>): Promise<T> {
  return withRuntime(options, async ({ agents }) => work(await agents.openLaunched({ answer: options.answer })))
}

/** Opens a chat for the length of `work`. Unlike an agent, it takes slash commands and queues its input. */
export function withChat<T>(
  options: RuntimeOptions,
  work: (chat: Chat, runtime: Runtime) => T | Promise<T>,
): Promise<T> {
  return withRuntime(options, async (runtime) => {
    runtime.chats.attend()
    return work(await runtime.chats.openLaunched(), runtime)
  })
}

async function withRuntime<T>(options: RuntimeOptions, work: (runtime: Runtime) => Promise<T>): Promise<T> {
  const runtime = new Runtime(options)
  try {
    return await work(runtime)
  } finally {
    await runtime.close()
  }
}
