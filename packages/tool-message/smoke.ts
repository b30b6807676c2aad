import assert from 'node:assert/strict'
import * as channels from '@tackle/channels'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import { startService } from '../channels/stand-ins.ts'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const { url, received } = await startService(t)
  const config = { destinations: { ops: { type: 'webhook', url } } }
  const agent = await testAgent(t, { plugin, plugins: [{ id: 'channels', plugin: channels, config }] })
  console.log((await callTool(agent, 'message', { text: '磁盘 91%' })).text)
  assert.deepEqual(received[0]?.body, { text: '磁盘 91%' })
})
