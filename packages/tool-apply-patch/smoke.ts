import assert from 'node:assert/strict'
import { callTool, smoke, tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

const input = `*** Begin Patch
*** Add File: notes.md
+The port has changed.
*** Update File: app.ini
*** Move to: conf/app.ini
 [server]
-port=80
+port=81
*** End Patch`

await smoke(async (t) => {
  const workspace = tempWorkspace(t, { 'app.ini': '[server]\r\nport=80\r\n' })
  const agent = await testAgent(t, { workspace, plugin })
  console.log((await callTool(agent, 'apply_patch', { input })).text)
  assert.equal(String(workspace.read('conf/app.ini')), '[server]\r\nport=81\r\n')
})
