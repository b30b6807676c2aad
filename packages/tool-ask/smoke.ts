import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const agent = await testAgent(t, {
    plugin,
    hasUser: true,
    answer: ({ choices }) => ({ choice: 'once', text: choices?.[1] }),
  })
  const { text } = await callTool(agent, 'ask_user', { question: 'Which database?', choices: ['SQLite', 'Postgres'] })
  console.log(text)
  assert.equal(text, 'The user answered: Postgres')
})
