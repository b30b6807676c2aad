import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const files = { 'MEMORY.md': 'Lunch is at noon.\n', 'memory/ops.md': '生产环境的数据库端口是5433。\n' }
  const { text } = await callTool(await testAgent(t, { plugin, files }), 'memory_search', { query: '数据库端口' })
  console.log(text)
  assert.match(text, /^memory\/ops\.md:1: .*5433/)
})
