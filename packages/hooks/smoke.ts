import assert from 'node:assert/strict'
import { smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const hooks = { PreToolUse: [{ matcher: 'Glob', hooks: [{ command: 'echo not today >&2; exit 2' }] }] }
  const agent = await testAgent(t, { preset: 'minimal', plugin, config: { hooks } })
  const result = await agent.call('glob_files', { pattern: '*' })
  console.log(result.content)
  assert.match(result.ok ? '' : result.error.message, /not today/)
})
