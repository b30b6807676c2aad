import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { callTool, smoke, startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'

test('when a scope ends the agent closes before its workspace is removed', async () => {
  let cwd = ''
  let existedAtClose = false
  await smoke(async (t) => {
    const workspace = tempWorkspace(t)
    cwd = workspace.cwd
    const { session } = await testAgent(t, { workspace })
    const noteWhetherItExists = () => {
      existedAtClose = existsSync(cwd)
    }
    session.state('test', () => 1, noteWhetherItExists)
  })
  assert.deepEqual([existedAtClose, existsSync(cwd)], [true, false])
})

test('callTool throws with the code and the message of a failed call', async (t) => {
  await assert.rejects(callTool(await testAgent(t), 'absent'), /absent failed \(unknown_tool\): There is no tool/)
})

test('the model server refuses a call that has no result', async (t) => {
  const server = await startModelServer(t, [{ text: 'unused' }])
  const messages = [{ role: 'assistant', tool_calls: [{ id: 'a' }] }, { role: 'user' }]
  const response = await fetch(`${server.url}/chat/completions`, { method: 'POST', body: JSON.stringify({ messages }) })
  assert.deepEqual([response.status, await response.json()], [400, { error: { message: 'The call a has no result.' } }])
})
