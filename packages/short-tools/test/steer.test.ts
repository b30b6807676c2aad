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
    seen ??= { ...request, messages: [...request.messages] }
    return { text: 'Done.' }
  }
  const files = { 'a.ini': 'name = "x"\r\nport = 8421\r\n', 'docs/a.json': '{\n  "at": "10:00-14:00"\n}\n' }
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
  assert.ok([editOf('timeout = 3'), editOf('portal'), editOf('port = 9', 'docs/a.json')].every(accepts))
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
    ['Back up a.ini as a.old', 'bash'],
    ['Add a line to a.ini', 'write_file'],
    ['Where is the port in a.ini?', 'read_file'],
    ['According to a.ini, the port?', 'read_file'],
    ['Where is a.json?', 'glob_files'],
    ['Make bin/backup.sh use nas instead of usb', 'edit_file'],
    ['Delete the Oslo row from data/a.csv', 'edit_file'],
    ['哪个配置文件写了 8421', 'grep'],
  ]) {
    if (tool.startsWith('linux') && process.platform !== 'linux') continue
    const { messages } = await requestAfter(t, prompt, [])
    assert.equal(messages.findLast(({ role }) => role === 'tool').name, tool)
  }
})

test('an order to delete one line quotes all of that line, and no more', async (t) => {
  const line = 'name = \\"x\\"\\n'
  for (const prompt of ['Delete the name line from a.ini', 'Take name out of a.ini', '删掉 a.ini 里 name 那一行']) {
    const { accepts } = await requestAfter(t, prompt, [READ])
    const allowed = [`${line}"`, `${line}port`, 'name"', 'port'].filter((rest) => accepts(editOf(rest)))
    assert.deepEqual(allowed, [`${line}"`], prompt)
  }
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

const opening = (name, path) => `<tool_call>[{"name": "${name}", "arguments": {"path": "${path}`

test('a request about the files or the machine starts with a call, and any other need not', async (t) => {
  const mayAnswer = async (prompt) => (await requestAfter(t, prompt, [])).accepts('It is')
  const prompts = ['Which of these files has a TODO?', 'a.ini 的端口', 'Run make', 'How do I write a.ini?', 'Hello']
  assert.deepEqual(await Promise.all(prompts.map(mayAnswer)), [false, false, false, true, true])
  const { accepts } = await requestAfter(t, prompts[0], [])
  assert.deepEqual(['\n<tool', '\n\n\n'].filter(accepts), ['\n<tool'])
})

test('a file to open is one that exists, or that the user named', async (t) => {
  const { accepts } = await requestAfter(t, 'What is in gone.txt?', [])
  const good = ['', 'a.i', 'a.ini"', 'docs/a.json"', './a.ini"', 'gone.txt"', '/etc/hosts"', '../x"']
  const bad = ['site', 'data/', 'a.i"', 'docs/b', '/home/user']
  const allowed = (paths) => paths.filter((path) => accepts(opening('read_file', path)))
  assert.deepEqual([allowed(good), allowed(bad)], [good, []])
  assert.ok((await requestAfter(t, 'Go on', [])).accepts(opening('write_file', 'new.txt"')))
})

test('a search for a named file is for that name', async (t) => {
  const { accepts } = await requestAfter(t, 'Where is a.json?', [])
  const glob = (pattern) => accepts(`<tool_call>[{"name": "glob_files", "arguments": {"pattern": "${pattern}`)
  assert.deepEqual(['**/a.json"', 'a.*', '**/a"'].filter(glob), ['**/a.json"'])
})

test('an edit keeps the layout, and swaps only the value that the user gave', async (t) => {
  const read = { calls: [{ name: 'read_file', args: { path: 'docs/a.json' } }] }
  for (const prompt of ['Make it 16:00 instead of 14:00.', 'Change it from 14:00 to 16:00', '从 14:00 改成 16:00。']) {
    const { accepts } = await requestAfter(t, prompt, [read])
    const swaps = ['10:00-16:00"', '16:00"', '10:00-16:00 '].map((rest) => `10:00-14:00", "new_string": "${rest}`)
    const allowed = ['{\\n  \\"at', '{\\"', ...swaps].filter((rest) => accepts(editOf(rest, 'docs/a.json')))
    assert.deepEqual(allowed, ['{\\n  \\"at', swaps[0]])
  }
})

test('a read that failed is followed by another tool, unless a path was suggested', async (t) => {
  const mayRead = async (path) => {
    const { accepts } = await requestAfter(t, 'Go on', [{ calls: [{ name: 'read_file', args: { path } }] }])
    return accepts(opening('read_file', ''))
  }
  assert.deepEqual([await mayRead('docs'), await mayRead('a.json')], [false, true])
})

const callable = ({ accepts }) =>
  ['bash', 'grep', 'read_file', 'edit_file', 'write_file', 'delete_file'].filter((name) =>
    accepts(`<tool_call>[{"name": "${name}"`),
  )

test('the first call is as in an example that fits, and a change that is owed as that example ends', async (t) => {
  assert.deepEqual(callable(await requestAfter(t, 'Find the file that contains 8421', [])), ['bash', 'grep'])
  assert.deepEqual(callable(await requestAfter(t, 'Set the port in a.ini to 1', [])), ['bash', 'read_file'])
  assert.deepEqual(callable(await requestAfter(t, 'Set the port in a.ini to 1', [READ, { text: 'Set.' }])), [
    'edit_file',
  ])
  assert.equal(callable(await requestAfter(t, 'Go on', [])).length, 5)
})

test('a new file gets the name that the user gave it', async (t) => {
  const { accepts } = await requestAfter(t, 'Make a file called VERSION that says 1', [])
  assert.deepEqual(
    ['VERS', 'a.ini'].filter((path) => accepts(opening('write_file', path))),
    ['VERS'],
  )
})
