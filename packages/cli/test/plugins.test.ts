import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { test } from 'node:test'
import { extraNamed } from '@tackle/extras'
import { tempWorkspace } from '@tackle/testkit'
import { addRow, removeRow, setDisabled } from '../src/plugins/row-edits.ts'
import { tackle } from './command.ts'
import { installedCopy } from './installed-copy.ts'
import { startRegistry } from './registry.ts'

const ROW = { id: 'x', name: '@me/x' }

for (const [form, before, after] of [
  [
    'no rows',
    '# 助手\r\nextends:   a # b',
    "# 助手\r\nextends:   a # b\r\nplugins:\r\n  - id: x\r\n    name: '@me/x'\r\n",
  ],
  [
    'an empty key',
    'plugins:\n  # - id: a\nmodel: m\n',
    "plugins:\n  - id: x\n    name: '@me/x'\n  # - id: a\nmodel: m\n",
  ],
  ['a bare list', '- {id: a}  # c\n', "- {id: a}  # c\n- id: x\n  name: '@me/x'\n"],
  [
    'a key after the rows',
    'plugins:\n    - id: a\n\nmodel: m\n',
    "plugins:\n    - id: a\n    - id: x\n      name: '@me/x'\n\nmodel: m\n",
  ],
  ['a flow list', 'plugins: [{id: a}] # c\n', 'plugins: [{id: a}, {"id":"x","name":"@me/x"}] # c\n'],
]) {
  test(`adding to a preset with ${form} leaves the rest as it was`, () => assert.equal(addRow(before, ROW), after))
}

test('a row is disabled, enabled and removed in place', () => {
  const text = 'plugins:\n  - id: a # first\n  # second\n  - { name: ./b.ts }\n'
  const disabled = setDisabled(setDisabled(text, 'a', true), 'b', true)
  assert.equal(
    disabled,
    'plugins:\n  - id: a # first\n    disabled: true\n  # second\n  - { disabled: true, name: ./b.ts }\n',
  )
  assert.equal(setDisabled(disabled, 'a', false), disabled.replace('true', 'false'))
  assert.equal(removeRow(disabled, 'a'), 'plugins:\n  # second\n  - { disabled: true, name: ./b.ts }\n')
})

function withPackage(t, more = '') {
  const scripts = { prepare: 'exit 1', postinstall: 'exit 1' }
  const peerDependencies = { '@tackle/host': '*' }
  return tempWorkspace(t, {
    'greeter/package.json': JSON.stringify({ name: '@me/greeter', exports: './index.ts', scripts, peerDependencies }),
    'greeter/smoke.ts': "import { smoke } from '@tackle/testkit'\nawait smoke(() => console.log(6 * 7))",
    'greeter/index.ts': `${more}
export const apply = (ctx) => void ctx.tools.register({ name: 'greet', description: 'Hi.', parameters: {}, execute: () => 'hello' })`,
  })
}

async function succeeds(workspace, ...args) {
  const { code, stdout, stderr } = await tackle(workspace, args)
  assert.equal(code, 0, stdout + stderr)
  return stdout
}

test('a folder is added with no script run, listed, smoked, kept over a broken update, and removed', async (t) => {
  const workspace = withPackage(t)
  assert.match(await succeeds(workspace, 'add', './greeter'), /tools: greet/)
  assert.match(await succeeds(workspace, 'plugins'), /greeter +\S+ +greet\n.*not in use.*code-mode/s)
  assert.match(await succeeds(workspace, 'smoke'), /42\ngreeter: ok/)
  workspace.write({ 'greeter/index.ts': "throw new Error('out of oats')" })
  assert.match((await tackle(workspace, ['add', './greeter'])).stderr, /out of oats/)
  assert.equal(await succeeds(workspace, 'call', 'greet'), 'hello\n')
  await succeeds(workspace, 'remove', 'greeter')
  assert.deepEqual(readdirSync(workspace.path('../home/plugins')), [])
})

test('a git URL is added to a project, whose trust is renewed', async (t) => {
  const workspace = withPackage(t)
  const commit = 'git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm one'
  execFileSync('sh', ['-c', commit], { cwd: workspace.path('greeter') })
  await succeeds(workspace, 'new', 'preset', '--project')
  await succeeds(workspace, 'trust', '--yes')
  await succeeds(workspace, 'add', `git+file://${workspace.path('greeter')}`, '--project')
  assert.equal(await succeeds(workspace, 'call', 'greet'), 'hello\n')
})

test('a package is added by its npm name with its dependency, and a colleague is told the command', async (t) => {
  const tool = "{ name: 'greet', description: 'Hi.', parameters: {}, execute: () => word }"
  const env = await startRegistry(t, [
    [{ name: 'word', version: '1.0.0', type: 'module' }, "export default 'hello'"],
    [
      {
        name: '@me/greeter',
        version: '2.1.0',
        type: 'module',
        dependencies: { word: '1' },
        scripts: { install: 'exit 1' },
      },
      `import word from 'word'\nexport const apply = (ctx) => void ctx.tools.register(${tool})`,
    ],
  ])
  const workspace = tempWorkspace(t, { 'team.yml': 'extends: minimal\n' })
  const absent = await tackle(workspace, ['add', 'greeter', '--preset', 'team.yml'], { env })
  assert.match(absent.stderr, /npm install failed.*404/s)
  assert.deepEqual(readdirSync(workspace.path('../home/plugins')), [])

  const added = await tackle(workspace, ['add', '@me/greeter@2', '--preset', 'team.yml'], { env })
  assert.match(added.stdout, /tools: greet/, added.stderr)
  assert.equal(await succeeds(workspace, 'call', 'greet', '--preset', 'team.yml'), 'hello\n')
  const colleague = await tackle(tempWorkspace(t), ['tools', '--preset', workspace.path('team.yml')])
  assert.match(colleague.stderr, /tackle add '?@me\/greeter@2/)
})

test('a package that holds only a preset is removed by its name, once nothing extends it', async (t) => {
  const workspace = tempWorkspace(t, {
    'rules/package.json': '{ "name": "team-rules" }',
    'rules/preset.yml': 'extends: minimal\n',
    'my.yml': 'extends: minimal\n',
  })
  assert.match(await succeeds(workspace, 'add', './rules', '--preset', 'my.yml'), /holds a preset/)
  workspace.write({ 'my.yml': 'extends: team-rules\n' })
  const remove = () => tackle(workspace, ['remove', 'team-rules', '--preset', 'my.yml'])
  assert.match((await remove()).stderr, /extends team-rules\. Take it out/)
  workspace.write({ 'my.yml': 'extends: minimal\n' })
  assert.equal((await remove()).code, 0)
  assert.deepEqual(readdirSync(workspace.path('../home/plugins')), [])
})

test("a built-in's extra is installed with its row, and taken back if the row fails", async (t) => {
  const [[name, version]] = Object.entries(extraNamed('browser').packages({}))
  const options = { env: await startRegistry(t, [[{ name, version }, '']]), bin: installedCopy(t) }
  const workspace = tempWorkspace(t, {
    'bad.yml':
      "extends: standard\nplugins: [{ name: '@tackle/tool-browser', disabled: true, config: { headless: 7 } }]",
  })
  const extras = () => readdirSync(workspace.path('../home/extras'))
  assert.match((await tackle(workspace, ['add', 'tool-browser', '--preset', 'bad.yml'], options)).stderr, /headless/)
  assert.deepEqual(extras(), [])
  assert.equal((await tackle(workspace, ['add', 'tool-browser'], options)).code, 0)
  assert.deepEqual(extras(), ['browser'])
})

test("a change to the user's preset that the project's does not take up draws a warning", async (t) => {
  const workspace = tempWorkspace(t, { '.tackle/preset.yml': 'extends: minimal' })
  assert.equal((await tackle(workspace, ['trust'], { input: 'yes\n' })).code, 0)
  assert.match((await tackle(workspace, ['disable', 'tool-bash'])).stderr, /add --project/)
})

test('adding to an untrusted project runs none of it, and trusts none of it', async (t) => {
  const workspace = tempWorkspace(t, {
    '.tackle/preset.yml':
      "description: !!js process.getBuiltinModule('fs').mkdirSync('ran')\nplugins: [{ name: ./a.js }]\n",
    '.tackle/a.js': "require('fs').mkdirSync('ran')",
  })
  assert.match(await succeeds(workspace, 'add', 'tool-grep', '--project'), /tackle trust/)
  assert.ok(!existsSync(workspace.path('ran')) && !existsSync(workspace.path('../home/trust.json')))
})

test('a plugin that needs config is added disabled, and a row that others need stays enabled', async (t) => {
  const workspace = withPackage(t, "import * as z from 'zod'\nexport const Config = z.object({ url: z.string() })")
  assert.match(await succeeds(workspace, 'add', './greeter/index.ts'), /disabled.*config keys: url/s)
  assert.match((await tackle(workspace, ['disable', 'workspace'])).stderr, /needs the service "workspace"/)
})

test('a plugin whose name is the id of another row is added beside it', async (t) => {
  const workspace = tempWorkspace(t, { 'hooks.js': 'export function apply() {}' })
  assert.match(await succeeds(workspace, 'add', './hooks.js'), /"hooks-2" is in/)
  assert.match(await succeeds(workspace, 'plugins'), /hooks +built in.*hooks-2/s)
})
