import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

const on = (event, command, matcher, timeout) => ({ hooks: { [event]: [{ matcher, hooks: [{ command, timeout }] }] } })
const WRITE = { path: 'a.txt', content: 'one\n' }

async function open(t, config, options = {}) {
  const workspace = tempWorkspace(t)
  const warnings = []
  const onWarning = (text) => warnings.push(text)
  const agent = await testAgent(t, { workspace, preset: 'minimal', plugin, config, onWarning, ...options })
  return { agent, workspace, warnings, heard: () => agent.session.messages.map((m) => textOf(m.content)).join('\n') }
}

for (const [how, command, clue, timeout] of [
  ['exit 2', 'echo no oats >&2; exit 2', /no oats/],
  ['a crash', 'no-such-program', /exited with code 127/],
  ['a timeout', 'sleep 600', /timed out/, 0.05],
  ['JSON', `echo '{"hookSpecificOutput":{"permissionDecision":"deny","permissionDecisionReason":"nay"}}'`, /nay/],
]) {
  test(`a PreToolUse hook denies by ${how}`, async (t) => {
    const { agent, workspace } = await open(t, on('PreToolUse', command, 'Edit|Write', timeout))
    assert.match((await agent.call('write_file', WRITE)).error.message, clue)
    assert.ok(!existsSync(workspace.path('a.txt')))
    assert.ok((await agent.call('list_files', { path: '.' })).ok)
  })
}

test('a hook gets the call as its matcher names it, with an absolute file_path', async (t) => {
  const { agent, workspace } = await open(t, on('PreToolUse', 'cat > seen.json', 'Edit｜Write'))
  await callTool(agent, 'write_file', WRITE)
  const { hook_event_name, tool_name, tool_input } = JSON.parse(workspace.read('seen.json'))
  assert.deepEqual([hook_event_name, tool_name, tool_input.file_path], ['PreToolUse', 'Write', workspace.path('a.txt')])
})

test("a formatter's change is part of the edit, and its complaint reaches the model", async (t) => {
  const { agent, workspace } = await open(t, on('PostToolUse', 'echo ONE > a.txt; echo too short >&2; exit 2', 'write'))
  assert.match((await callTool(agent, 'write_file', WRITE)).text, /too short/)
  assert.equal(workspace.read('a.txt').toString(), 'ONE\n')
  await callTool(agent, 'write_file', { ...WRITE, overwrite: true })
})

test('SessionStart speaks once, and UserPromptSubmit can withhold a message', async (t) => {
  const hooks = {
    ...on('SessionStart', 'echo on-call-today', 'startup').hooks,
    ...on('UserPromptSubmit', 'if grep -q secret; then echo keep it >&2; exit 2; fi').hooks,
  }
  const { agent, heard } = await open(t, { hooks }, { steps: [{ text: 'One.' }, { text: 'Two.' }] })
  await agent.send('Hello.').result
  assert.match((await agent.send('The secret is 7.').result).error, /keep it/)
  assert.equal(heard().match(/on-call-today/g).length, 1)
  assert.doesNotMatch(heard(), /secret/)
})

test('a Stop hook makes the turn go on, and learns that it has', async (t) => {
  const command = `grep -q '"stop_hook_active":true' || { echo add tests >&2; exit 2; }`
  const { agent, heard } = await open(t, on('Stop', command), { steps: [{ text: 'One.' }, { text: 'Two.' }] })
  assert.equal((await agent.send('Go.').result).text, 'Two.')
  assert.match(heard(), /add tests/)
})

test('a check that keeps failing fails the turn after five more tries', async (t) => {
  const steps = Array.from({ length: 6 }, (_, index) => ({ text: `Done ${index}.` }))
  const { agent, heard } = await open(t, { check: 'echo $((6 * 7)); exit 3' }, { steps })
  const { outcome, steps: count } = await agent.send('Go.').result
  assert.deepEqual([outcome, count], ['failed', 6])
  assert.match(heard(), /code 3\.\n42/)
})

test('a misspelt event or a bad matcher stops the start, and a misspelt tool draws a warning', async (t) => {
  await assert.rejects(open(t, on('PreToolUs', 'true')), /Did you mean "PreToolUse"/)
  await assert.rejects(open(t, on('PreToolUse', 'true', '(')), /matcher is not valid/)
  for (const matcher of ['Bsah', 'Bash(git push:*)']) {
    assert.match((await open(t, on('PreToolUse', 'true', matcher))).warnings.join(), /names no tool/)
  }
})
