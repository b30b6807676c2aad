import { setMaxListeners } from 'node:events'
import { PassThrough, type Readable, type Writable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { setImmediate } from 'node:timers/promises'
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Agent } from '@tackle/host'
import { within } from '../within.ts'
import { createServer } from './handlers.ts'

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
  const running = new Set<Promise<unknown>>()
  const shutdown = new AbortController()
  const calls = { running, signal: AbortSignal.any([shutdown.signal, signal]) }
  // Each answer that waits for a slow reader listens for `drain`.
  setMaxListeners(0, output)
  // The SDK would drop the calls under way if it saw its input end.
  const transport = new StdioServerTransport(input.pipe(new PassThrough(), { end: false }), output)
  const server = serveStdio(() => createServer(agent, calls), {
    transport,
    onerror: ({ message }) =>
      agent.warn(`A message from the MCP client was ignored: ${message.replace(/\s+/g, ' ').slice(0, 200)}`),
  })

  const ending = await new Promise<'closed' | 'broken'>((resolve) => {
    const close = () => resolve('closed')
    finished(input, { writable: false, signal }).then(close, close)
    // The transport gives up by itself only on a message that is over its limit.
    const { onclose } = transport
    transport.onclose = () => {
      onclose?.()
      resolve('broken')
    }
  })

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
