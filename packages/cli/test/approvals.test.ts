import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { tackle } from './command.ts'

test("stored answers are listed and revoked, and another folder's are kept", async (t) => {
  const workspace = tempWorkspace(t)
  const store = join(workspace.home, 'approvals.json')
  const grants = [
    { kind: 'command', target: 'make\nall' },
    { kind: 'rule', target: 'tail *' },
    { kind: 'host', target: 'docs.rs' },
  ]
  workspace.write({ [store]: JSON.stringify({ version: 1, folders: { [workspace.cwd]: grants, '/other': grants } }) })
  const approvals = (...args) => tackle(workspace, ['approvals', ...args])
  assert.match((await approvals()).stdout, /^1 +command +"make\\nall"\n2 +rule +tail \*\n3 /)
  assert.match((await approvals('revoke', '3', '9')).stderr, /no stored answer "9"/)
  await approvals('revoke', '1', 'tail *')
  assert.deepEqual(JSON.parse((await approvals('--json')).stdout), grants.slice(2))
  await approvals('clear')
  assert.deepEqual(JSON.parse(workspace.read(store)).folders, { '/other': grants })
})

test('--allow adds rules for one run, and a malformed one stops it', async (t) => {
  const workspace = tempWorkspace(t)
  async function run(commands, ...flags) {
    const calls = commands.map((command) => ({ name: 'bash', args: { command } }))
    const { url } = await startModelServer(t, [{ calls }, { text: 'Done.' }])
    return tackle(workspace, ['run', '--model', 'openai-compatible/scripted', '--base-url', url, ...flags, 'Go.'])
  }
  await run(['touch a', 'mkdir b', 'mkdir c'], '--allow', 'touch *', '--allow', 'mkdir b')
  await run(['touch d'], '--continue')
  assert.deepEqual(
    ['a', 'b', 'c', 'd'].filter((name) => existsSync(workspace.path(name))),
    ['a', 'b'],
  )
  assert.match((await run([], '--allow', 'a | b')).stderr, /--allow: the rule "a \| b"/)
})
