import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { callTool, smoke, tempWorkspace, testAgent } from '@tackle/testkit'
import { checkSandbox } from './src/bubblewrap.ts'

await smoke(async (t) => {
  if (process.platform !== 'linux') return console.log('Skipped: the sandbox needs Linux.')
  const available = await checkSandbox()
  if (!available.ok) throw new Error(available.problem)
  console.log(`bubblewrap: ${available.path}`)

  const workspace = tempWorkspace(t, { '.env': 'TOKEN=secret' })
  const agent = await testAgent(t, { workspace, preset: 'sandboxed', answer: undefined })
  const { text } = await callTool(agent, 'bash', { command: 'touch inside ../outside; cat .env; ls /' })
  console.log(text)
  assert.ok(existsSync(workspace.path('inside')), 'the workspace is not writable')
  assert.ok(!existsSync(workspace.path('../outside')), 'a command wrote outside the workspace')
  assert.ok(!text.includes('secret'), 'a protected file could be read')
})
