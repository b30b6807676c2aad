import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'

async function answersTo(t, config) {
  const preset = `model: scripted/script\nplugins:\n  - name: '@tackle/model-scripted'\n    config: ${JSON.stringify(config)}\n`
  const workspace = tempWorkspace(t, { 'my.yml': preset })
  const agent = await testAgent(t, { workspace, preset: workspace.path('my.yml') })
  return [await agent.send('one').result, await agent.send('two').result]
}

const steps = [{ calls: [{ name: 'absent' }] }, { text: 'done' }]

test('the steps are played once, and a request past the last is an error', async (t) => {
  const [first, second] = await answersTo(t, { steps })
  assert.deepEqual([first.text, first.steps], ['done', 2])
  assert.match(second.error, /only 2 steps/)
})

test('with replay each turn starts from the first step', async (t) => {
  for (const { text, steps: count } of await answersTo(t, { steps, replay: true }))
    assert.deepEqual([text, count], ['done', 2])
})
