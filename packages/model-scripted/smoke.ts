import assert from 'node:assert/strict'
import { textOf } from '@tackle/host'
import { smoke, testAgent } from '@tackle/testkit'

await smoke(async (t) => {
  const agent = await testAgent(t, {
    preset: 'minimal',
    files: { 'notes.txt': '' },
    steps: [{ calls: [{ name: 'list_files' }] }, ({ messages }) => ({ text: textOf(messages.at(-1)?.content ?? []) })],
  })
  const { text, steps } = await agent.send('What is here?').result
  console.log(`Played ${steps} steps. The answer: ${text}`)
  assert.match(text, /notes\.txt/)
})
