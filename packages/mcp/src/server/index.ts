import { setMaxListeners } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { setImmediate } from 'node:timers/promises'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import type { Agent } from '@tackle/host'
import { IDENTITY } from '../identity.ts'
import { within } from '../within.ts'
import { listTools, toCallResult } from './convert.ts'

export { answerForClient } from './answer.ts'
export { claimStdout } from './stdout.ts'

/** How long the calls that are under way when the input closes get to finish. */
const DRAIN_MS = 5000

export interface Channel {
  input: Readable
  /** Ended when serving ends. */
  output: Writable
  /** Ends the serving at once. */
  signal: AbortSignal
}

/** Serves the agent's tools until the input closes and every request that had come has its answer. */
export async function serve(agent: Agent, { input, output, signal }: Channel): Promise<void> {
  const server = new Server(IDENTITY, { capabilities: { tools: {} } })
  const running = new Set<Promise<unknown>>()
  const shutdown = new AbortController()

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools(agent) }))
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, request) => {
    const either = AbortSignal.any([request.signal, shutdown.signal, signal])
    const call = agent.call(params.name, params.arguments, { signal: either })
    running.add(call)
    const result = await call.finally(() => running.delete(call))
    if (!result.ok && result.error.code === 'unknown_tool') {
      // An McpError would put its code in the message, and the client adds it again.
      throw Object.assign(new Error(result.error.message), { code: ErrorCode.InvalidParams })
    }
    const info = agent.permittedTools().find(({ name, tool }) => [name, tool.name].includes(params.name))
    return toCallResult(result, info?.outputSchema())
  })
  server.onerror = ({ message }) =>
    agent.warn(`A message from the MCP client was ignored: ${message.replace(/\s+/g, ' ').slice(0, 200)}`)

  const ended = new Promise<'closed' | 'broken'>((resolve) => {
    const close = () => resolve('closed')
    finished(input, { writable: false, signal }).then(close, close)
    // The transport gives up by itself only on a message that is over its limit.
    server.onclose = () => resolve('broken')
  })
  // Each answer that waits for a slow reader listens for `drain`.
  setMaxListeners(0, output)
  await server.connect(new StdioServerTransport(input, output))
  const ending = await ended

  // The SDK starts a handler, and sends its answer, a few ticks after the fact.
  await setImmediate()
  await within(DRAIN_MS, Promise.allSettled(running))
  shutdown.abort()
  await Promise.allSettled(running)
  await setImmediate()
  await server.close()
  await within(DRAIN_MS, finished(output.end(), { readable: false }))
  if (ending === 'broken') throw new Error('The MCP client sent a message of over 10 MB. Send less at a time.')
}
