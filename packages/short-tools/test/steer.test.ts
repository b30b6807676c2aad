import assert from 'node:assert/strict'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { testAgent } from '@tackle/testkit'

const READ = { calls: [{ name: 'read_file', args: { path: 'a.ini' } }] }
const editOf = (rest, path = 'a.ini') =>
  `<tool_call>[{"name": "edit_file", "arguments": {"path": "${path}", "old_string": "${rest}`

/** The request that follows these steps. */
async function requestAfter(t, prompt, steps) {
  let seen = null
  const last = (request) => {
    seen = { ...request, messages: [...request.messages] }
    return { text: 'Done.' }
  }
  const files = { 'a.ini': 'name = "x"\r\nport = 8421\r\n' }
  await (await testAgent(t, { preset: 'small', files, steps: [...steps, last] })).send(prompt).result
  return seen
}

test('an edit can only quote what was read, and has to change it', async (t) => {
  const { accepts } = await requestAfter(t, 'Set the port in a.ini to 9090, and portal too', [READ])
  const good = ['', 'port = 84', 'port = 8421", "new_string": "port = 9090"', 'name = \\', 'name = \\"x\\"\\nport']
  const bad = ['port = 9', 'port \\', 'port = "', 'port = 84"', 'port = 8421", "new_string": "port = 8421"']
  assert.deepEqual(
    [good, bad].map((list) => list.filter((rest) => accepts(editOf(rest)))),
    [good, []],
  )
  // Text that the file lacks has to fail as such, and not be bent into some other edit.
  assert.ok([editOf('timeout = 3'), editOf('portal'), editOf('port = 9', 'b.ini')].every(accepts))
})

test('a repeated call is followed by an answer, and a reminder by a call', async (t) => {
  const allowed = ({ accepts }) => ['<tool', 'It is'].filter(accepts)
  assert.deepEqual(allowed(await requestAfter(t, 'Which port?', [READ])), ['<tool', 'It is'])
  assert.deepEqual(allowed(await requestAfter(t, 'Which port?', [READ, READ])), ['It is'])
  assert.deepEqual(allowed(await requestAfter(t, 'Fix a.ini', [{ text: 'Fixed.' }])), ['<tool'])
})

test('the request is said again after a read, and not after a change', async (t) => {
  const lastText = async (step) =>
    textOf((await requestAfter(t, 'Go on\n\npiped text', [step])).messages.at(-1).content)
  assert.equal(
    await lastText({ calls: [...READ.calls, { name: 'list_files' }] }),
    '<notice>The user said: Go on</notice>',
  )
  assert.match(await lastText({ calls: [{ name: 'write_file', args: { path: 'b', content: '' } }] }), /^Created/)
})

test('the example that fits the request is the last', async (t) => {
  for (const [prompt, tool] of [
    ['How much memory is free?', 'linux_system_info'],
    ['把 a.ini 的端口改成 80', 'edit_file'],
    ['Delete a.ini', 'bash'],
  ]) {
    if (tool.startsWith('linux') && process.platform !== 'linux') continue
    const { messages } = await requestAfter(t, prompt, [])
    assert.equal(messages.findLast(({ role }) => role === 'tool').name, tool)
  }
})

test('an order to delete one line cannot take the next with it', async (t) => {
  const { accepts } = await requestAfter(t, 'Delete the name line from a.ini', [READ])
  const line = 'name = \\"x\\"\\n'
  assert.deepEqual(
    [`${line}"`, `${line}port`].map((rest) => accepts(editOf(rest))),
    [true, false],
  )
})

test('after a blind edit has failed, the next call is a read', async (t) => {
  const blind = { calls: [{ name: 'edit_file', args: { path: 'a.ini', old_string: 'none', new_string: '1' } }] }
  const { accepts } = await requestAfter(t, 'Go on', [blind])
  assert.deepEqual(
    ['read', 'edit'].filter((name) => accepts(`<tool_call>[{"name": "${name}`)),
    ['read'],
  )
})

test('an answer says more than that the model has looked', async (t) => {
  const { accepts } = await requestAfter(t, 'Which port?', [READ])
  assert.deepEqual(['It is 8421', 'I checked'].filter(accepts), ['It is 8421'])
})
