import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { isObject, type JsonObject } from '@tackle/plumbing'
import { type Scope, startModelServer, tempWorkspace } from '@tackle/testkit'
import { startCommand } from './command.ts'
import { shapeOfSamples } from './sample.ts'
import type { Surface } from './shape.ts'

const MODEL = 'openai-compatible/scripted'
const STEPS = [
  { calls: [{ name: 'bash', args: { command: 'touch made' } }] },
  { text: 'Done.' },
  { text: 'Again.' },
  { calls: [{ name: 'write_file', args: { path: 'b.txt', content: 'two' } }] },
  { text: 'Written.' },
]

/** What each route answers, found by sending it a request with every field that it takes. */
export async function routesSurface(t: Scope, dist: string): Promise<Surface> {
  const workspace = tempWorkspace(t, { 'a.txt': 'one\n' })
  const model = await startModelServer(t, STEPS)
  const flags = ['--port', '0', '--no-open', '--model', MODEL, '--base-url', model.url]
  const server = startCommand(dist, workspace, ['web', ...flags])
  const closed = once(server, 'close')
  try {
    const [address] = await once(createInterface(server.stdout), 'line')
    return { direction: 'out', roots: await visitRoutes(new URL(address)), types: {} }
  } finally {
    server.kill()
    await closed
  }
}

async function visitRoutes(address: URL): Promise<Surface['roots']> {
  const roots: Surface['roots'] = {}
  const token = /[\w-]+$/.exec(address.hash)?.[0]
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  let id = ''

  function request(route: string, body: JsonObject = {}): Promise<Response> {
    const [method = '', path = ''] = route.split(' ')
    const url = new URL(path.replace('ID', id), address)
    return fetch(url, { method, headers, body: method === 'GET' ? null : JSON.stringify(body) })
  }

  async function visit(route: string, body?: JsonObject): Promise<JsonObject> {
    const response = await request(route, body)
    const answer: unknown = await response.json()
    roots[`${route} ${response.status}`] = shapeOfSamples([answer])
    return isObject(answer) ? answer : {}
  }

  const lines: JsonObject[] = []
  /** Reads the event stream from its start, up to the line that `isWanted`. */
  async function readEvents(isWanted: (line: JsonObject) => unknown): Promise<JsonObject> {
    const { body } = await request('GET /api/sessions/ID/events?after=0')
    let unread = ''
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const texts = (unread + chunk).split('\n')
      unread = texts.pop() ?? ''
      for (const line of texts.map((text) => JSON.parse(text))) {
        // Which live events a reader sees depends on when it connects.
        if ('seq' in line || isWanted(line)) lines.push(line)
        if (isWanted(line)) return line
      }
    }
    throw new Error('The event stream ended early.')
  }
  const untilIdle = () => readEvents(({ type, state }) => type === 'status' && state === 'idle')

  const presence = await request('GET /api/presence')
  roots[`GET /api/presence ${presence.status}`] = 'stream'
  await visit('GET /api/info')
  await visit('GET /api/missing')
  await visit('GET /api/jobs')
  await visit('GET /api/providers')
  await visit(`GET /api/presets/standard?model=${MODEL}`)
  await visit('POST /api/presets/standard/calls', { tool: 'read_file', args: { path: 'a.txt' }, model: MODEL })
  id = String((await visit('POST /api/sessions', { text: 'Go.', preset: 'standard', model: MODEL })).id)
  const { questionId } = await readEvents((line) => line.questionId)
  await visit('POST /api/sessions/ID/answers', { questionId, choice: 'no', note: 'Not now.' })
  await untilIdle()
  await visit('POST /api/sessions/ID/messages', { text: 'Again.', model: MODEL })
  await untilIdle()
  roots['GET /api/sessions/ID/events'] = shapeOfSamples(lines)
  await visit('GET /api/sessions?limit=5')
  await visit('GET /api/sessions/ID/commands')
  await visit(`GET /api/sessions/ID/tools?model=${MODEL}`)
  await visit('POST /api/sessions/ID/calls', { tool: 'read_file', args: { path: 'a.txt' }, model: MODEL })
  await visit('GET /api/sessions/ID/subagents')
  await visit('POST /api/sessions/ID/commands', { name: 'undo', argument: '' })
  await visit('GET /api/sessions?q=Again&since=2000-01-01&until=2999-01-01')
  await visit('POST /api/sessions/ID/model', { model: MODEL })
  const upload = String((await visit('POST /api/uploads?name=a.json')).id)
  await visit('POST /api/sessions/ID/messages', { text: 'Write.', files: [upload] })
  await untilIdle()
  await visit('POST /api/uploads/ID/delete')
  await visit('GET /api/paths?prefix=a&preset=standard')
  await visit('GET /api/sessions/ID/paths?prefix=a')
  await visit('POST /api/sessions/ID/files', { paths: ['a.txt'], written: { from: 0, until: 1 } })
  await visit('GET /api/sessions/ID/preview?path=a.txt')
  const file = await request('GET /api/sessions/ID/file?path=a.txt')
  roots[`GET /api/sessions/ID/file ${file.status}`] = 'stream'
  await file.body?.cancel()
  await visit('GET /api/sessions/ID/diff?turn=3')
  for (const way of ['undo', 'redo', 'rewind']) {
    await visit(`GET /api/sessions/ID/${way}?turn=3`)
    await visit(`POST /api/sessions/ID/${way}`, way === 'rewind' ? { turn: 3, what: 'both' } : { turn: 3 })
  }
  await visit('POST /api/sessions/ID/queue', { action: 'send' })
  // The script has run out, so this turn fails, and can be retried.
  await visit('POST /api/sessions/ID/messages', { text: 'Fail.' })
  await untilIdle()
  await visit('POST /api/sessions/ID/retry')
  await untilIdle()
  await visit('POST /api/sessions/ID/rename', { title: 'Renamed' })
  await visit('POST /api/sessions/ID/fork', { turn: 1 })
  await visit('POST /api/reload', { accept: [] })
  await visit('POST /api/sessions/ID/stop')
  await visit('POST /api/sessions/ID/release')
  await visit('POST /api/sessions/ID/delete')
  await visit('POST /api/demo')
  await presence.body?.cancel()
  return roots
}
