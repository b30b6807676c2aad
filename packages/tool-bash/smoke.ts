import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import { chooseShell } from './src/choose.ts'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const { kind, path } = chooseShell()
  console.log(`Shell: ${kind} at ${path}`)
  const agent = await testAgent(t, { plugin, files: { 'sub/note.txt': '吕布\n' } })
  let last = ''
  for (const command of ['cd sub', 'exit 3', 'cat note.txt']) {
    last = (await callTool(agent, 'bash', { command })).text
    console.log(`$ ${command}\n${last}`)
  }
  assert.match(last, /吕布/, 'the shell did not come back in its folder')
})
