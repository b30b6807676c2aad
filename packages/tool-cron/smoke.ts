import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const agent = await testAgent(t, { plugin })
  const job = { action: 'add', when: '0 8 * * *', tz: 'Asia/Shanghai', prompt: 'Check the disk.' }
  const { text } = await callTool(agent, 'cron', job)
  console.log(text)
  assert.equal(text.match(/08:00:00 Asia\/Shanghai/g)?.length, 3)
})
