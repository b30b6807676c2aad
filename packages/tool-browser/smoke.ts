import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const server = createServer((_request, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8').end('<button>你好</button>')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close())
  const address = server.address()
  const host = `127.0.0.1:${typeof address === 'object' && address?.port}`

  const agent = await testAgent(t, { plugin, config: { allowPrivate: [host] } })
  const [explanation] = agent.explain(['browser'])
  if (explanation?.status === 'unavailable' && !process.env.CI) return console.log(`Skipped: ${explanation.reason}`)
  const { text } = await callTool(agent, 'browser', { action: 'open', url: `http://${host}/` })
  console.log(text)
  assert.match(text, /button "你好" \[ref=/)
})
