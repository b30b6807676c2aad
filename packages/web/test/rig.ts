import assert from 'node:assert/strict'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { defer } from '../../testkit/src/scope.ts'
import { startWebServer } from '../src/index.ts'

// The server runs in this process, and must not find a real model.
for (const name of Object.keys(process.env)) if (/_API_KEY$|^TACKLE_MODEL$/.test(name)) delete process.env[name]

export const MODEL = 'openai-compatible/scripted'

/** Starts the server in a temporary workspace. Its model plays `steps`, unless `baseUrl` names another. */
export async function startWeb(t, { steps = [], files = {}, workspace = tempWorkspace(t), ...options } = {}) {
  workspace.write(files)
  const model = await startModelServer(t, steps)
  const { cwd, home } = workspace
  const server = await startWebServer({ cwd, home, port: 0, model: MODEL, baseUrl: model.url, ...options })
  defer(t, () => server.close())
  const { origin, hash } = new URL(server.url)
  const headers = { authorization: `Bearer ${hash.replace('#token=', '')}` }

  async function request(method, path, body) {
    const response = await fetch(`${origin}/api${path}`, { method, headers, body: JSON.stringify(body) })
    return { status: response.status, ...(await response.json()) }
  }

  /** Follows a session. `next` gives the first line that fits, after those that it gave before. */
  async function watch(id, after = 0) {
    const response = await fetch(`${origin}/api/sessions/${id}/events?after=${after}`, { headers })
    assert.equal(response.status, 200)
    const input = Readable.fromWeb(response.body)
    const lines = []
    createInterface({ input })
      .on('line', (line) => lines.push(JSON.parse(line)))
      .on('error', () => {})
    let read = 0
    async function next(type, fits = () => true) {
      const find = () => lines.findIndex((line, index) => index >= read && line.type === type && fits(line))
      await until(() => find() >= 0)
      read = find() + 1
      return lines[read - 1]
    }
    async function turnEnd() {
      const end = await next('turn_end')
      await next('status', ({ state }) => state === 'idle')
      return end
    }
    return { lines, next, turnEnd, close: () => input.destroy() }
  }

  const get = (path) => request('GET', path)
  const post = (path, body = {}) => request('POST', path, body)

  async function begin(body = {}) {
    const { id, error } = await post('/sessions', { text: 'Go.', ...body })
    assert.equal(error, undefined)
    return { id, stream: await watch(id) }
  }

  return { ...server, origin, headers, workspace, model, get, post, watch, begin }
}

/** Waits for `condition` to give a truthy value, and gives that. */
export async function until(condition) {
  for (const deadline = Date.now() + 60_000; ; await sleep(10)) {
    const value = await condition()
    if (value) return value
    assert.ok(Date.now() < deadline, `This never held: ${condition}`)
  }
}

export function writePreset(workspace, name, text) {
  mkdirSync(join(workspace.home, 'presets'), { recursive: true })
  writeFileSync(join(workspace.home, 'presets', name), text)
}

/** A model whose reply streams piece by piece, as the test says. `next` turns to the request after it. */
export async function startHeldModel(t) {
  const responses = []
  let current = 0
  const server = createServer((request, response) => {
    request.resume()
    if (request.method === 'POST') responses.push(response)
    else response.writeHead(404).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  defer(t, () => server.close().closeAllConnections())
  const held = () => until(() => responses[current])
  async function reply() {
    const response = await held()
    return response.headersSent ? response : response.writeHead(200, { 'content-type': 'text/event-stream' })
  }
  const chunk = (choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    say: async (content) => void (await reply()).write(chunk({ delta: { content } })),
    end: async () => void (await reply()).end(`${chunk({ delta: {}, finish_reason: 'stop' })}data: [DONE]\n\n`),
    refuse: async (status, headers = {}) => void (await held()).writeHead(status, headers).end(),
    cut: async () => void (await reply()).end(),
    next: () => void current++,
  }
}
