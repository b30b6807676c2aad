import assert from 'node:assert/strict'
import { smoke, startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'

await smoke(async (t) => {
  const call = '<tool_call>[{"name": "read_file", "arguments": {"path": "a.txt"}}]</tool_call>'
  const server = await startModelServer(t, [{ text: call }, { text: 'It says hello.' }])
  const config = `providers:\n  mine: { baseUrl: "${server.url}", toolCalls: prompt }\n`
  const workspace = tempWorkspace(t, { 'a.txt': 'hello', '../home/config.yml': config })
  const agent = await testAgent(t, { workspace, preset: 'minimal', model: 'mine/tiny' })
  const { steps, error } = await agent.send('Read a.txt.').result
  assert.equal(steps, 2, error)
  console.log(`A model that was told of its tools in the prompt wrote ${call}, and that was run.`)
})
