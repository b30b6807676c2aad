import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags, tackle } from './command.ts'

const jsonOf = async (workspace, ...args) => JSON.parse((await tackle(workspace, [...args, '--json'])).stdout)

test('--version and --help work', async (t) => {
  const workspace = tempWorkspace(t)
  assert.match((await tackle(workspace, ['--version'])).stdout, /^\d+\.\d+\.\d+\n$/)
  assert.match((await tackle(workspace, ['--help'])).stdout, /run .*demo .*call /s)
})

test('a flag before the command, or a prompt without quotes, is told the fix', async (t) => {
  const workspace = tempWorkspace(t)
  assert.match((await tackle(workspace, ['--preset', 'minimal', 'tools'])).stderr, /Put the command first/)
  assert.match((await tackle(workspace, ['run', 'fix', 'it'])).stderr, /in quotes/)
})

test('minimal has exactly the seven tools', async (t) => {
  const tools = await jsonOf(tempWorkspace(t), 'tools', '--preset', 'minimal')
  assert.deepEqual(
    tools.map(({ name }) => name),
    ['read_file', 'write_file', 'edit_file', 'list_files', 'glob_files', 'grep', 'bash'],
  )
  assert.deepEqual(Object.keys(tools[0]), ['name', 'description', 'parameters'])
})

for (const [preset, limit] of Object.entries({ minimal: 5000, standard: 9000 })) {
  test(`the system text and tool schemas of ${preset} stay under ${limit} bytes`, async (t) => {
    const server = await startModelServer(t, [{ text: 'ok' }])
    await tackle(tempWorkspace(t), ['run', 'go', '--preset', preset, ...modelFlags(server)])
    const { messages, tools } = server.requests[0].body
    const bytes = Buffer.byteLength(JSON.stringify([messages[0], tools]))
    assert.ok(bytes <= limit, `they take ${bytes} bytes`)
  })
}

test('call prints the text, or with --json the value or the error', async (t) => {
  const workspace = tempWorkspace(t, { 'a.txt': 'alpha\n' })
  assert.match((await tackle(workspace, ['call', 'read_file', '{"path":"a.txt"}'])).stdout, /alpha/)
  assert.equal((await jsonOf(workspace, 'call', 'bash', '{"command":"exit 3"}')).value.exitCode, 3)
  const { code, stdout } = await tackle(workspace, ['call', 'read_file', '{path', '--json'])
  assert.deepEqual([code, JSON.parse(stdout).ok, JSON.parse(stdout).error.code], [1, false, 'invalid_arguments'])
  assert.deepEqual(await jsonOf(workspace, 'sessions'), [])
})

test('the demo runs the real tools, says that it is scripted, and writes nothing', async (t) => {
  const workspace = tempWorkspace(t, { 'notes.md': '# 三国\n' })
  const { code, stdout } = await tackle(workspace, ['demo'])
  assert.equal(code, 0)
  assert.match(stdout, /scripted and no model is involved.*> list_files.*notes\.md.*> grep.*notes\.md:1:# 三国/s)
  if (process.platform === 'linux') assert.match(stdout, /> linux_system_info this machine\n.*totalBytes/s)
  assert.deepEqual(readdirSync(workspace.cwd), ['notes.md'])
})

test('presets lists the built-in ones, and show says where each row and value came from', async (t) => {
  const patch = 'extends: readonly\nplugins:\n  - id: policy\n    config: { tools: { deny: [grep] }, token: hunter2 }\n'
  const workspace = tempWorkspace(t, { 'my.yml': patch })
  assert.deepEqual(
    (await jsonOf(workspace, 'presets')).map(({ name }) => name),
    ['assistant', 'base', 'code', 'minimal', 'readonly', 'sandboxed', 'small', 'standard'],
  )
  const { stdout } = await tackle(workspace, ['presets', 'show', 'my.yml'])
  assert.match(stdout, /tool-grep {2}@tackle\/tool-grep {2}\(.*minimal\.yml:\d+\)/)
  assert.match(stdout, /"write" {2}\(.*readonly\.yml:\d+\).*"grep" {2}\(.*my\.yml:4\)/s)
  assert.doesNotMatch(stdout, /hunter2/)
})

test('sessions lists, shows, forks, exports and deletes', async (t) => {
  const workspace = tempWorkspace(t, { 'a.md': '```js\nalpha\n```\n' })
  const server = await startModelServer(t, [
    { calls: [{ name: 'read_file', args: { path: 'a.md' } }] },
    { text: 'It says alpha.' },
    { text: 'ok' },
  ])
  await tackle(workspace, ['run', '读一下', ...modelFlags(server)])
  const [{ id, title }] = await jsonOf(workspace, 'sessions')
  assert.equal(title, '读一下')
  assert.match((await tackle(workspace, ['sessions', 'show', id])).stdout, /User: 读一下.*> read_file.*It says alpha/s)
  assert.match(
    (await tackle(workspace, ['sessions', 'export', id])).stdout,
    /## User\n\n读一下.*````text\n.*## Assistant/s,
  )

  const copy = (await tackle(workspace, ['sessions', 'fork', id])).stdout.trim()
  assert.equal((await tackle(workspace, ['sessions', 'delete', id])).code, 0)
  assert.equal((await tackle(workspace, ['run', 'more', '--resume', copy])).code, 0)
  assert.match(JSON.stringify(server.requests[2].body), /It says alpha/)
  assert.equal((await jsonOf(workspace, 'sessions')).length, 1)
})

test('a scaffolded tool can be called at once, by the command that is printed', async (t) => {
  const workspace = tempWorkspace(t, { 'a.txt': 'abc' })
  const { stdout } = await tackle(workspace, ['new', 'tool', 'disk-usage'])
  const [, printed] = /^ {2}tackle (call .*?) +#/m.exec(stdout)
  assert.equal((await tackle(workspace, printed.split(' '))).stdout, '1 files, 3 bytes\n')
  assert.doesNotMatch(workspace.read('disk-usage/package.json').toString(), /@tackle\/|file:/)
})

const REFUSED_SCAFFOLDS = {
  'a folder that has files': [['mine'], /not empty/],
  'a path for a name': [['../x'], /cannot name a tool/],
  "a built-in tool's name": [['read-file'], /taken by @tackle\/tool-fs/],
  '--workspace outside the repository': [['x', '--workspace'], /only inside/],
}

for (const [fault, [args, clue]] of Object.entries(REFUSED_SCAFFOLDS)) {
  test(`new tool refuses ${fault} and writes nothing`, async (t) => {
    const workspace = tempWorkspace(t, { 'mine/notes.txt': 'precious' })
    const { code, stderr } = await tackle(workspace, ['new', 'tool', ...args])
    assert.equal(code, 2)
    assert.match(stderr, clue)
    assert.deepEqual(readdirSync(workspace.cwd, { recursive: true }), ['mine', 'mine/notes.txt'])
  })
}

function withPlugin(t, body) {
  return tempWorkspace(t, { 'my.yml': '- name: ./mine.js\n', 'mine.js': `export async function apply() { ${body} }` })
}

test("a plugin's logging and its stray rejection go to stderr, and the JSON stays whole", async (t) => {
  const body =
    "console.log('debugging'); Promise.reject(new Error('stray')); await new Promise((done) => setTimeout(done))"
  const { code, stdout, stderr } = await tackle(withPlugin(t, body), ['tools', '--json', '--preset', 'my.yml'])
  assert.deepEqual([code, JSON.parse(stdout)], [0, []])
  assert.match(stderr, /^debugging\nwarning: .*"mine".* left an error unhandled: stray/)
})

test('a start that waits on nothing does not pass for a success', async (t) => {
  const body = "arguments[0].on('preset/ready', () => new Promise(() => {}))"
  const { code, stderr } = await tackle(withPlugin(t, body), ['tools', '--preset', 'my.yml'])
  assert.equal(code, 1)
  assert.match(stderr, /can never happen/)
})
