import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import type { TempWorkspace } from '@tackle/testkit'
import { start } from './play.ts'
import { peerPath } from './subjects.ts'

const MESSAGE = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
const EVENTS = [
  { type: 'response.created', response: { id: 'one' } },
  { type: 'response.output_item.done', item: MESSAGE },
  { type: 'response.completed', response: { id: 'one' } },
]

/** Codex's native program, without the Node script that npm puts before it. */
export function findCodex(folder: string): string {
  const vendor = peerPath(folder, `@openai/codex-${process.platform}-${process.arch}/vendor`, '@openai/codex')
  return join(vendor, readdirSync(vendor)[0] ?? '', 'bin', 'codex')
}

/** From the spawn to the first request. Codex speaks only the Responses API, so it has a server of its own. */
export async function codexStartMs(program: string, workspace: TempWorkspace): Promise<number> {
  let askedAt: number | undefined
  const server = createServer((request, response) => {
    if (request.url !== '/v1/responses') return void response.writeHead(404).end()
    askedAt ??= performance.now()
    const stream = EVENTS.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
    request.resume().on('end', () => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  try {
    const address = server.address()
    const port = typeof address === 'object' ? address?.port : ''
    workspace.write({ [join(workspace.home, '.codex/config.toml')]: configFor(port) })
    const args = ['exec', '--skip-git-repo-check', '--sandbox', 'danger-full-access', 'Follow the script.']
    const child = start(program, args, workspace)
    const startedAt = performance.now()
    child.stdout?.resume()
    const [stderr, [code]] = await Promise.all([child.stderr?.toArray(), once(child, 'exit')])
    if (code === 0 && askedAt !== undefined) return askedAt - startedAt
    throw new Error(`Codex failed with exit ${code}: ${stderr?.join('').slice(-300)}`)
  } finally {
    server.close().closeAllConnections()
  }
}

function configFor(port: unknown): string {
  return [
    'model = "scripted"',
    'model_provider = "bench"',
    `model_providers.bench = { name = "bench", base_url = "http://127.0.0.1:${port}/v1", wire_api = "responses" }`,
    'check_for_update_on_startup = false',
    'analytics = { enabled = false }',
    'features = { plugins = false, apps = false }',
  ].join('\n')
}
