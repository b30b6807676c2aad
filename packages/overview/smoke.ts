import assert from 'node:assert/strict'
import { smoke, testAgent } from '@tackle/testkit'

await smoke(async (t) => {
  const agent = await testAgent(t, { preset: 'minimal', files: { 'src/app.js': '' }, steps: [{ text: 'Hello.' }] })
  await agent.send('Hi.').result
  const notices = agent.session.events.flatMap((event) => (event.type === 'notice' ? event.text : [])).join('\n')
  console.log(notices)
  assert.match(notices, /The working folder has: src\//)
})
