import assert from 'node:assert/strict'
import { smoke, testAgent } from '@tackle/testkit'

await smoke(async (t) => {
  const model = process.argv[2]
  const agent = await testAgent(t, { preset: 'small', model: `local/${model ?? 'smollm2'}` })
  if (model) return console.log((await agent.send('What is in this folder?').result).text)
  assert.throws(() => agent.checkModel(), /must be downloaded first/)
  console.log('Nothing is downloaded unasked. Give the path of a GGUF file to ask that model something.')
})
