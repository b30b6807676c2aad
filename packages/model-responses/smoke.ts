import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { smoke, testAgent } from '@tackle/testkit'

const output = [{ type: 'message', content: [{ type: 'output_text', text: '你好' }] }]

await smoke(async (t) => {
  const server = createServer(({ url }, response) => {
    response.writeHead(url === '/v1/responses' ? 200 : 404).end(JSON.stringify({ status: 'completed', output }))
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const address = server.address()
  const baseUrl = `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}/v1`
  process.env.OPENAI_API_KEY = 'stand-in'
  const agent = await testAgent(t, { model: 'openai/scripted', baseUrl })
  const { text, error } = await agent.send('Say hello.').result
  assert.equal(text, '你好', error)
  console.log(`A server on loopback answered "${text}" at /v1/responses.`)
})
