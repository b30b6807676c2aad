import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openWithPolicy } from './setup.ts'

const steps = [({ system }) => ({ text: system })]

test("an agent gets its own instructions, the preset's and then the file's", async (t) => {
  const policy = { agents: { entries: { a: { instructions: 'from-file' }, b: { instructions: 'not-mine' } } } }
  const row = { agents: { list: [{ id: 'A', instructions: 'from-row' }] } }
  const { agent } = await openWithPolicy(t, policy, { row, steps, agent: 'a' })
  const { text } = await agent.send('go').result
  assert.match(text, /from-row\n\nfrom-file/)
  assert.doesNotMatch(text, /not-mine/)
})

test("an agent's model replaces its parent's, and gives way to one that is asked for", async (t) => {
  const entries = { quick: { model: { primary: 'ollama/tiny', fallbacks: [] } }, odd: { model: 'nowhere/big' } }
  const { agent: parent, warnings } = await openWithPolicy(t, { agents: { entries } }, { model: 'ollama/usual' })
  const labelOf = async (options) => (await parent.harness.openSession({ parent, ...options })).model.label
  assert.equal(await labelOf({ agent: 'quick' }), 'ollama/tiny')
  assert.equal(await labelOf({ agent: 'quick', model: 'ollama/asked' }), 'ollama/asked')
  assert.equal(await labelOf({ agent: 'odd' }), 'ollama/usual')
  assert.match(warnings.join(), /"odd" runs on the usual model.*no provider "nowhere"/)
})
