import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { tackle } from './command.ts'

const FILES = {
  'policy.yml': 'tools:\n  profile: coding\n  deny: ["group:runtime"]\n  byProvider:\n    small: { allow: [grep] }\n',
  'disabled.yml': 'extends: minimal\nplugins:\n  - id: tool-grep\n    disabled: true\n',
  'platform.yml': "extends: minimal\nplugins:\n  - id: tool-grep\n    disabled: !!js process.platform !== 'aix'\n",
}
const POLICY = ['--policy', 'policy.yml']

function answers(cause, args, code, answer) {
  test(`why explains a tool that is ${cause}`, async (t) => {
    const result = await tackle(tempWorkspace(t, FILES), ['why', ...args])
    assert.match(result.stdout, answer)
    assert.deepEqual([result.code, result.stderr], [code, ''])
  })
}

answers('visible', ['grep'], 0, /^grep is visible: the row "tool-grep" .*minimal\.yml:\d+/)
answers('not in the preset', ['memory_get', '--preset', 'minimal'], 1, /not in the preset "minimal".*standard/)
answers('in a disabled row', ['grep', '--preset', 'disabled.yml'], 1, /"tool-grep" is disabled .*disabled\.yml:4/)
answers('for another platform', ['grep', '--preset', 'platform.yml'], 1, new RegExp(`'aix'.* ${process.platform} `))
answers('not configured', ['policy_explain', '--preset', 'minimal'], 1, /not configured.*explain: true/)
answers('denied', ['bash', ...POLICY], 1, /deny rule "group:runtime" .*policy\.yml:3/)
answers('outside the profile', ['web_fetch', ...POLICY], 1, /profile "coding" .*policy\.yml:2/)
answers('removed for a provider', ['read_file', ...POLICY, '--model', 'small/m'], 1, /for "small" .*policy\.yml:5/)
answers('denied by the preset', ['bash', '--preset', 'readonly'], 1, /"group:runtime" .*readonly\.yml:\d+/)
answers('behind run_code', ['grep', '--preset', 'code'], 1, /reachable only through run_code/)
answers('misspelt', ['raed_file'], 1, /Did you mean "read_file"\?/)
answers('named by an alias', ['Exec', ...POLICY], 1, /^bash is not visible: .*policy\.yml:3/)

test('tools --all gives every tool its cause, and the bytes that it adds to a request', async (t) => {
  const workspace = tempWorkspace(t, FILES)
  const tools = async (...flags) =>
    (await tackle(workspace, ['tools', '--preset', 'minimal', ...POLICY, ...flags])).stdout
  const [table, sent] = await Promise.all([tools('--all'), tools('--json')])
  const bytes = Buffer.byteLength(JSON.stringify(JSON.parse(sent).find(({ name }) => name === 'grep')))
  assert.match(table, new RegExp(`^grep +visible +${bytes} `, 'm'))
  assert.match(table, /^bash +hidden +\d+ .*policy\.yml:3/m)
  assert.match(table, /^web_fetch +absent +- .*standard/m)
})

test('policy_explain gives the agent the answer that why gives the user', async (t) => {
  const workspace = tempWorkspace(t, FILES)
  const policy = ['--policy', 'deny.yml']
  workspace.write({ 'deny.yml': 'tools: { deny: [grep] }' })
  const [why, call] = await Promise.all([
    tackle(workspace, ['why', 'grep', ...policy]),
    tackle(workspace, ['call', 'policy_explain', '{"tool":"grep"}', ...policy]),
  ])
  assert.match(why.stdout, /deny\.yml:1/)
  assert.equal(call.stdout, why.stdout)
})
