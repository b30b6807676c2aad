import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'

const CODE = `
const paths: string[] = ['a.txt', 'b.txt']
await Promise.all(paths.map((path) => tools.write_file({ path, content: 'needle in ' + path })))
const status = await tools.session_status()
console.log('preset:', status.preset, '- tools:', Object.keys(tools).length, '- process:', typeof process)
return await tools.grep({ pattern: 'needle' })`

await smoke(async (t) => {
  const agent = await testAgent(t, { preset: 'code' })
  for (const { name, description } of agent.wireSchemas()) console.log(`${name}: ${description.length} characters`)
  const { text } = await callTool(agent, 'run_code', { code: CODE })
  console.log(text)
  assert.match(text, /b\.txt/)
})
