import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { events, refusal, setEnv, wireServer } from './wire-server.ts'

test('the adapter in docs/models.md works as an outside plugin, with retries', async (t) => {
  const page = readFileSync(new URL('../../../docs/models.md', import.meta.url), 'utf8')
  const workspace = tempWorkspace(t, {
    'acme.ts': /```ts\n([\s\S]*?)```/.exec(page)[1],
    'my.yml': 'plugins: [{ name: ./acme.ts, config: { retryDelayMs: 1 } }]',
  })
  setEnv(t, { ACME_KEY: 'stand-in' })
  const reply = events({ text: 'Hel' }, { text: 'lo', end: 'stop' })
  const { url, requests } = await wireServer(t, [refusal(503, 'Busy.'), reply, refusal(400, 'prompt is too long')])
  const agent = await testAgent(t, { workspace, preset: workspace.path('my.yml'), model: 'acme/m', baseUrl: url })
  assert.equal((await agent.send('hi').result).text, 'Hello')
  assert.equal(requests[1].headers.authorization, 'Bearer stand-in')
  assert.match((await agent.send('more').result).error, /does not fit the model's context window/)
})
