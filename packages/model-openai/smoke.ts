import assert from 'node:assert/strict'
import { smoke, startModelServer, testAgent } from '@tackle/testkit'
import { providers } from './src/providers.ts'

await smoke(async (t) => {
  for (const { name, keyVariable = '' } of providers) {
    console.log(`${name.padEnd(18)} ${keyVariable} is ${process.env[keyVariable] ? 'set' : 'not set'}`)
  }
  const server = await startModelServer(t, [{ status: 503, message: 'Warming up.' }, { text: '你好' }])
  const agent = await testAgent(t, { model: 'openai-compatible/scripted', baseUrl: server.url })
  const { text, error } = await agent.send('Say hello.').result
  assert.equal(text, '你好', error)
  console.log(`A server on loopback answered "${text}" at try ${server.requests.length}.`)
})
