// The suite speaks only HTTP, so the handlers of `tackle mcp` are put behind the SDK's HTTP entry, with its test tools.

import { once } from 'node:events'
import { createServer as createHttpServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { createMcpHandler } from '@modelcontextprotocol/server'
import { testAgent } from '@tackle/testkit'
import { createServer } from '../../src/server/handlers.ts'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='

const CONTACT = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { city: { type: 'string' } } } },
  properties: { name: { type: 'string' }, address: { $ref: '#/$defs/address' } },
  allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
  ...JSON.parse(
    '{ "if": { "required": ["name"] }, "then": { "required": ["phone"] }, "else": { "required": ["email"] } }',
  ),
  additionalProperties: false,
}

const TOOLS = {
  test_simple_text: { execute: () => 'Some text.' },
  test_image_content: { output: { render: () => [{ type: 'image', mimeType: 'image/png', data: PIXEL }] } },
  test_error_handling: { execute: () => Promise.reject(new Error('It fails on purpose.')) },
  test_tool_with_progress: {
    async execute(_args, exec) {
      for (const step of ['one', 'two', 'three']) await sleep(50, exec.progress(step))
      return 'Done.'
    },
  },
  json_schema_2020_12_tool: { parameters: CONTACT },
}

export async function serveOverHttp(t) {
  const apply = (ctx) => {
    for (const [name, fields] of Object.entries(TOOLS)) {
      ctx.tools.register({ name, description: 'For the suite.', parameters: {}, execute: () => 'Done.', ...fields })
    }
  }
  const agent = await testAgent(t, { plugin: { inject: ['tools'], apply } })
  const handler = createMcpHandler(() => createServer(agent, { running: new Set(), signal: t.signal }))
  const server = createHttpServer(async (request, response) => {
    const { method, headers } = request
    const body = method === 'POST' ? await buffer(request) : undefined
    const answer = await handler.fetch(new Request(url, { method, headers, body }))
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders()
    for await (const chunk of answer.body ?? []) response.write(chunk)
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}/mcp`
  t.after(() => handler.close().then(() => server.close().closeAllConnections()))
  return url
}
