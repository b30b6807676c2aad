import assert from 'node:assert/strict'
import { test } from 'node:test'
import { callTool, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

const QUESTION = { question: 'Which one?', choices: ['甲', '乙', '甲'] }

test('the model gets the choice, or hears that none was made', async (t) => {
  const asked = []
  const answers = [{ choice: 'once', text: '乙' }, { choice: 'no' }, { choice: 'once' }]
  const agent = await testAgent(t, { plugin, hasUser: true, answer: (question) => answers[asked.push(question) - 1] })
  assert.equal((await callTool(agent, 'ask_user', QUESTION)).text, 'The user answered: 乙')
  assert.deepEqual([asked[0].text, asked[0].choices], ['Which one?', ['甲', '乙']])
  for (const args of [QUESTION, { question: 'Why?' }]) {
    assert.match((await callTool(agent, 'ask_user', args)).text, /gave no answer/)
  }
  assert.equal((await agent.call('ask_user', { question: ' ' })).error.code, 'invalid_arguments')
})

test('it is refused with nobody there, and to a subagent', async (t) => {
  const alone = await testAgent(t, { plugin })
  assert.deepEqual(alone.wireSchemas(), [])
  assert.match((await alone.call('ask_user', QUESTION)).error.message, /nobody is there to answer/)
  const parent = await testAgent(t, { plugin, hasUser: true })
  const child = await parent.harness.openSession({ parent })
  assert.deepEqual([parent.wireSchemas().length, child.wireSchemas().length], [1, 0])
})
