import assert from 'node:assert/strict'
import { smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const agent = await testAgent(t, { plugin, files: { '.agents/commands/review.md': 'Review $ARGUMENTS.' } })
  const review = agent.commands().find(({ name }) => name === 'review')
  const result = await review?.run(agent, 'a.js', new AbortController().signal)
  console.log(result)
  assert.deepEqual(result, { prompt: 'Review a.js.' })
})
