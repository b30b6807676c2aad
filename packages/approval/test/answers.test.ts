import assert from 'node:assert/strict'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { openApproval, probe } from './setup.ts'

const BUILD = { command: 'make build' }
const storeOf = ({ home }) => join(home, 'approvals.json')

test('"once" is asked again', async (t) => {
  const { outcome } = await openApproval(t)
  assert.deepEqual([await outcome(BUILD), await outcome(BUILD)], ['asked', 'asked'])
})

test('"no" refuses the call and passes the note on, as does having nobody to ask', async (t) => {
  const { agent } = await openApproval(t, { answer: () => ({ choice: 'no', note: 'Use ninja.' }) })
  const { error } = await agent.call('probe', { access: BUILD })
  assert.equal(error.code, 'not_approved')
  assert.match(error.message, /make build\nUse ninja\./)
  assert.equal(await (await openApproval(t, { answer: undefined })).outcome(BUILD), 'not_approved')
})

test('"session" holds for the session and its subagents, and for no other', async (t) => {
  const { agent, outcome, workspace } = await openApproval(t, { choice: 'session' })
  const child = await agent.harness.openSession({ parent: agent })
  assert.deepEqual([await outcome(BUILD, child), await outcome(BUILD)], ['asked', 'ran'])
  assert.equal(await outcome(BUILD, await agent.harness.openSession()), 'not_approved')
  assert.ok(!existsSync(storeOf(workspace)))
})

test('a remembered answer covers just what was asked', async (t) => {
  const { outcome } = await openApproval(t, { choice: 'session' })
  const pairs = [
    [BUILD, { command: 'make build install' }],
    [{ command: 'cd out && rm -r *' }, { command: 'rm -r *' }],
    [{ command: 'date >> log' }, { command: 'date' }],
    [{ write: ['../a'] }, { write: ['../b'] }],
    [{ read: ['.env'] }, { write: ['.env'] }],
    [{ url: 'https://a.test/' }, { url: 'https://a.test:8443/' }],
  ]
  for (const [approved, other] of pairs) {
    await outcome(approved)
    assert.equal(await outcome(approved), 'ran')
    assert.notEqual(await outcome(other), 'ran')
  }
  assert.equal(await outcome({ url: 'https://a.test/other' }), 'ran')
  assert.equal(await outcome({ command: 'ls && make build' }), 'ran')
})

test("another program's tool asks, and can be remembered", async (t) => {
  const { outcome } = await openApproval(t, { choice: 'session' })
  assert.deepEqual([await outcome({ opaque: true }), await outcome({ opaque: true })], ['asked', 'ran'])
})

test('"always" is stored privately, holds in this folder alone, and lifts no deny', async (t) => {
  const { outcome, workspace } = await openApproval(t, { choice: 'always' })
  await outcome(BUILD)
  assert.deepEqual(JSON.parse(readFileSync(storeOf(workspace), 'utf8')), {
    version: 1,
    folders: { [workspace.cwd]: [{ kind: 'command', target: 'make build' }] },
  })
  if (process.platform !== 'win32') assert.equal(statSync(storeOf(workspace)).mode & 0o777, 0o600)
  assert.equal(await (await openApproval(t, { workspace })).outcome(BUILD), 'ran')
  assert.equal(await (await openApproval(t, { home: workspace.home })).outcome(BUILD), 'asked')
  const config = { deny: { commands: ['make'] } }
  assert.equal(await (await openApproval(t, { workspace, config })).outcome(BUILD), 'denied')

  writeFileSync(storeOf(workspace), '\ufeff{ "version": 1,\r\n "folders": {} }')
  assert.equal(await outcome(BUILD), 'asked')
})

test('a store that cannot be read grants nothing, and is left as it is', async (t) => {
  const workspace = tempWorkspace(t)
  const newer = JSON.stringify({
    version: 2,
    folders: { [workspace.cwd]: [{ kind: 'command', target: 'make build' }] },
  })
  workspace.write({ [storeOf(workspace)]: newer })
  const { outcome, warnings } = await openApproval(t, { workspace, choice: 'always' })
  assert.deepEqual([await outcome(BUILD), await outcome(BUILD)], ['asked', 'ran'])
  assert.match(warnings.join('\n'), /approvals\.json is damaged.*this session only/s)
  assert.equal(readFileSync(storeOf(workspace), 'utf8'), newer)
})

test('readonly hides the tools that write or run, and refuses any other though the user says yes', async (t) => {
  const agent = await testAgent(t, { preset: 'readonly', plugin: probe })
  const hidden = agent.explain(['write_file', 'edit_file', 'apply_patch', 'bash', 'process'])
  assert.deepEqual(new Set(hidden.map(({ status }) => status)), new Set(['hidden']))
  for (const access of [{ write: ['a'] }, { command: 'ls' }, { opaque: true }, undefined]) {
    assert.equal((await agent.call('probe', { access })).error.code, 'denied')
  }
})
