import assert from 'node:assert/strict'
import { smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const gbk = Buffer.from('d3c5cfc8cab9d3c3d7a8d3c3b9a4bedf', 'hex')
  const agent = await testAgent(t, { plugin, files: { 'AGENTS.md': gbk }, steps: [({ system }) => ({ text: system })] })
  const { text } = await agent.send('Show the system text.').result
  console.log(text.slice(text.indexOf('Instructions from')))
  assert.match(text, /优先使用专用工具/)
})
