import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { smoke, testAgent } from '@tackle/testkit'

const EVENTS = [
  { type: 'message_start', message: { usage: { input_tokens: 3, cache_read_input_tokens: 90 } } },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: '你好' } },
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 2 } },
  { type: 'message_stop' },
]

await smoke(async (t) => {
  console.log(`ANTHROPIC_API_KEY is ${process.env.ANTHROPIC_API_KEY ? 'set' : 'not set'}`)
  process.env.ANTHROPIC_API_KEY = 'a-stand-in'
  const server = createServer((request, response) => {
    request.resume()
    response.end(EVENTS.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const address = server.address()
  assert.ok(address && typeof address === 'object')

  const agent = await testAgent(t, { model: 'anthropic/scripted', baseUrl: `http://127.0.0.1:${address.port}` })
  const { text, error, usage } = await agent.send('Say hello.').result
  assert.equal(text, '你好', error)
  console.log(`A server on loopback answered "${text}". Usage: ${JSON.stringify(usage)}`)
})
