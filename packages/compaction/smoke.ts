import assert from 'node:assert/strict'
import { smoke, testAgent } from '@tackle/testkit'
import * as compaction from './src/index.ts'

const QUESTIONS = ['one', 'two', 'three', 'four', 'five']

await smoke(async (t) => {
  const answers = QUESTIONS.map((word) => ({ text: `${word} `.repeat(1000) }))
  const agent = await testAgent(t, { plugin: compaction, steps: [...answers, { text: 'We counted to four.' }] })
  for (const word of QUESTIONS) await agent.send(`Repeat "${word}".`).result
  const before = agent.contextTokens
  console.log(await agent.runCommand('compact'))
  console.log(`${before} tokens became ${agent.contextTokens}.`)
  assert.ok(agent.contextTokens < before / 2, 'the conversation did not shrink')
})
