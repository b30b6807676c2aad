import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const page = Buffer.concat([
    Buffer.from('<meta charset="gbk"><h1>'),
    Buffer.from('c2c0b2bc', 'hex'),
    Buffer.from('</h1>'),
  ])
  const server = createServer((_request, response) => response.setHeader('content-type', 'text/html').end(page))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close())
  const address = server.address()
  const host = `127.0.0.1:${typeof address === 'object' && address?.port}`

  const agent = await testAgent(t, { plugin, config: { allowPrivate: [host] } })
  const { text } = await callTool(agent, 'web_fetch', { url: `http://${host}/` })
  console.log(text)
  assert.match(text, /# 吕布/)
})
