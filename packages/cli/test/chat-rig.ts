import { once } from 'node:events'
import { createServer } from 'node:http'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags } from './command.ts'
import { openTerminal } from './terminal.ts'

export async function chat(t, steps, { args = [], files = {}, ...options } = {}) {
  const workspace = tempWorkspace(t, files)
  const server = await startModelServer(t, steps)
  const terminal = openTerminal(t, workspace, [...modelFlags(server), ...args], options)
  await terminal.settles()
  return { workspace, server, terminal }
}

/** A model whose answer the test streams, piece by piece. */
export async function streamingModel(t) {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => server.close().closeAllConnections())
  const response = new Promise((resolve) => {
    server.on('request', (request, response) => {
      if (request.method === 'POST') resolve(response.setHeader('content-type', 'text/event-stream'))
      else response.writeHead(404).end()
    })
  })
  const send = async (choice, usage = undefined) =>
    (await response).write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }], usage })}\n\n`)
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    refuse: async (status, headers) => (await response).writeHead(status, headers).end(),
    say: (content) => send({ delta: { content } }),
    end: (usage = undefined) =>
      send({ delta: {}, finish_reason: 'stop' }, usage).then(async () => (await response).end('data: [DONE]\n\n')),
  }
}

export const bash = (command) => ({ calls: [{ name: 'bash', args: { command } }] })
export const sent = (server, index = -1) => JSON.stringify(server.requests.at(index).body.messages)
export const count = (text, part) => text.split(part).length - 1
