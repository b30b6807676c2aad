import assert from 'node:assert/strict'
import { callTool, smoke, tempWorkspace, testAgent } from '@tackle/testkit'
import { loadEncoder } from '@tackle/text'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const workspace = tempWorkspace(t)
  const agent = await testAgent(t, { workspace, plugin })
  const path = '三国/演义.txt'
  const calls = {
    write_file: { path, content: '人中吕布\r\n马中赤兔\r\n', encoding: 'gbk' },
    edit_file: { path, old_string: '吕布\n马', new_string: '关羽\n马' },
    read_file: { path },
    list_files: { depth: 2 },
    glob_files: { pattern: '**/*.txt' },
  }
  for (const [name, args] of Object.entries(calls))
    console.log(`${name}\n${(await callTool(agent, name, args)).text}\n`)
  assert.deepEqual(workspace.read(path), (await loadEncoder('gbk'))('人中关羽\r\n马中赤兔\r\n'))
})
