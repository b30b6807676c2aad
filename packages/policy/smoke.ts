import assert from 'node:assert/strict'
import { smoke, tempWorkspace, testAgent } from '@tackle/testkit'

await smoke(async (t) => {
  const workspace = tempWorkspace(t, { 'policy.json5': "{ tools: { profile: 'coding', deny: ['group:runtime'] } }" })
  const agent = await testAgent(t, { workspace, preset: 'standard', policy: workspace.path('policy.json5') })
  const explanations = agent.explain(['read_file', 'bash', 'web_fetch'])
  for (const { name, status, reason } of explanations) console.log(`${name} is ${status}: ${reason}`)
  assert.equal(explanations.map(({ status }) => status).join(), 'visible,hidden,hidden')

  const steps = Array.from({ length: 40 }, () => ({ calls: [{ name: 'list_files' }] }))
  const looping = await testAgent(t, { workspace, preset: 'minimal', steps })
  const { error, steps: taken } = await looping.send('List the files.').result
  console.log(`After ${taken} steps: ${error}`)
  assert.equal(taken, 30)
})
