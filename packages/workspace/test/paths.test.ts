import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { defineTool } from '@tackle/host'
import fc from 'fast-check'
import { absolutePath, pathWithin } from '../src/path-syntax.ts'
import { openWorkspace, write } from './open.ts'

const denied = { code: 'denied' }

test('a path is relative to the root, and ~ is the home folder', async (t) => {
  const { workspace, folder } = await openWorkspace(t)
  assert.deepEqual(workspace.resolve('a/../..b/c', 'read'), {
    real: folder.path('..b/c'),
    shown: '..b/c',
    inside: true,
  })
  assert.equal(workspace.resolve('../project-2', 'write').inside, false)
  assert.equal(absolutePath('~/a', '/root'), join(homedir(), 'a'))
})

test("another system's absolute path is refused", () => {
  for (const path of ['C:\\a', 'c:/a', '\\\\server\\share'])
    assert.throws(() => absolutePath(path, '/r', 'linux'), /Windows path/)
  assert.throws(() => absolutePath('/etc/hosts', 'C:\\r', 'win32'), /Unix path/)
})

test("on Windows, Git Bash's paths name drives", () => {
  assert.equal(absolutePath('/c/Users/我/a.txt', 'D:\\r', 'win32'), 'C:\\Users\\我\\a.txt')
  assert.equal(absolutePath('/d', 'D:\\r', 'win32'), 'D:\\')
  assert.equal(absolutePath('/c/a', '/r', 'linux'), '/c/a')
})

test('Windows device names and aliases of a name are refused there, and only there', () => {
  for (const path of ['NUL', 'a\\con.txt', 'COM1', '\\\\.\\pipe\\x', '.env.', '.env ', '.env::$DATA', 'D:a']) {
    assert.throws(() => absolutePath(path, 'C:\\r', 'win32'), { code: 'invalid_arguments' }, path)
  }
  assert.equal(absolutePath('console.txt', 'C:\\r', 'win32'), 'C:\\r\\console.txt')
  assert.equal(absolutePath('\\\\?\\C:\\r\\a', 'C:\\r', 'win32'), 'C:\\r\\a')
  assert.equal(absolutePath('con', '/r', 'linux'), '/r/con')
})

test('Windows paths are compared by drive and share, ignoring case', () => {
  const within = (folder, path) => pathWithin(folder, path, 'win32')
  assert.equal(within('C:\\Work', 'c:\\work\\Src\\a'), 'Src/a')
  assert.equal(within('\\\\Host\\Share\\r', '\\\\host\\share\\R\\a'), 'a')
  for (const path of ['D:\\Work\\a', 'C:\\Work2', '\\\\host\\Work\\a'])
    assert.equal(within('C:\\Work', path), undefined)
  assert.equal(within('\\\\host\\one\\r', '\\\\host\\two\\r\\a'), undefined)
})

test('a missing path suggests its nearest siblings, in whichever name is wrong', async (t) => {
  const { workspace } = await openWorkspace(t, { files: { '文档/报告2026.md': '', 'src/app.tsx': '' } })
  assert.throws(() => workspace.stat('文档/报告 2026.md'), /Did you mean "文档\/报告2026.md"\?/)
  assert.throws(() => workspace.stat('scr/app.tsx'), /Did you mean "src\/app.tsx"\?/)
  assert.throws(() => workspace.stat('src/app.js'), /Did you mean "src\/app.tsx"\?/)
  assert.throws(() => workspace.stat('src/other.py'), /does not exist. Check the path/)
})

test('a loop of symlinks is an error, not a hang', async (t) => {
  const { workspace, folder } = await openWorkspace(t)
  symlinkSync('loop', folder.path('loop'))
  assert.throws(() => workspace.resolve('loop/a', 'read'), /loop of symbolic links/)
})

test('no path leaves a confined root', async (t) => {
  const files = { 'sub/a': 'inside', '../project-2/a': 'outside', '../project-2/sub/a': 'outside' }
  const { workspace, session, folder, change } = await openWorkspace(t, { files, confine: true })
  const outside = folder.path('../project-2')
  const links = {
    door: outside,
    deep: `${outside}/sub`,
    up: '..',
    self: '.',
    near: 'sub',
    chain: 'dangling',
    dangling: `${outside}/new`,
    sly: 'deep/../new',
    slyer: 'absent/../door/new',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, folder.path(name))
  const names = fc.constantFrom(...Object.keys(links), '..', '.', 'sub', 'a', 'new', 'project', 'project-2')
  const paths = fc.tuple(fc.constantFrom('.', folder.cwd, outside), fc.array(names, { minLength: 1, maxLength: 4 }))
  const outcomes = new Set()
  const property = fc.asyncProperty(paths, async (parts) => {
    const path = parts.flat().join('/')
    assert.notEqual((await workspace.readText(path, session).catch(() => ({}))).text, 'outside')
    outcomes.add(
      await change(write(path, 'new', { overwrite: true })).then(
        () => 'written',
        ({ code }) => code,
      ),
    )
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
  assert.ok(outcomes.has('written') && outcomes.has('denied'))
  assert.deepEqual(readdirSync(outside, { recursive: true }).sort(), ['a', 'sub', 'sub/a'])
  for (const name of ['a', 'sub/a']) assert.equal(readFileSync(join(outside, name), 'utf8'), 'outside')
  assert.deepEqual(readdirSync(dirname(outside)).sort(), ['home', 'preset.yml', 'project', 'project-2'])
})

const registering = (tools) => (ctx) => {
  for (const [name, more] of Object.entries(tools)) {
    ctx.tools.register(defineTool({ name, description: name, parameters: {}, execute: () => 'ran', ...more }))
  }
}
const needing = (access) => ({ access: () => access })
const codeOf = async (agent, name) => (await agent.call(name)).error?.code

test("confinement holds a third party's tool to the paths that it declares", async (t) => {
  const apply = registering({ near: needing({ write: ['a'] }), far: needing({ read: ['../a'] }) })
  const { agent } = await openWorkspace(t, { config: { confine: true }, apply })
  assert.deepEqual([await codeOf(agent, 'near'), await codeOf(agent, 'far')], [undefined, 'denied'])
})

test('read-only mode refuses every call that might change something, and every write', async (t) => {
  const refused = {
    silent: {},
    writer: { readOnly: true, ...needing({ write: ['a'] }) },
    runner: needing({ command: '' }),
    opaque: needing({ opaque: true }),
  }
  const allowed = { pure: { readOnly: true }, reader: needing({ read: ['a'] }) }
  const { agent, change } = await openWorkspace(t, {
    config: { readOnly: true },
    apply: registering({ ...refused, ...allowed }),
  })
  for (const name of Object.keys(refused)) assert.equal(await codeOf(agent, name), 'denied', name)
  for (const name of Object.keys(allowed)) assert.equal(await codeOf(agent, name), undefined, name)
  await assert.rejects(change(write('a', '')), denied)
})

test('a grant opens a folder for reading alone, less its secrets and links, until its plugin unloads', async (t) => {
  const { ctx, workspace, folder } = await openWorkspace(t, { files: { '../skill/a': '' }, confine: true })
  symlinkSync('..', folder.path('../skill/up'))
  const granting = ctx.plugin({ inject: ['workspace'], apply: (inner) => void inner.workspace.grantRead('../skill') })
  await granting
  assert.equal(workspace.resolve('../skill/a', 'read').inside, false)
  assert.throws(() => workspace.resolve('../skill/a', 'write'), denied)
  for (const name of ['.env', 'up/other']) assert.throws(() => workspace.resolve(`../skill/${name}`, 'read'), denied)
  await granting.dispose()
  assert.throws(() => workspace.resolve('../skill/a', 'read'), denied)
})

test('a grant to one session is not for another', async (t) => {
  const { workspace, agent, session } = await openWorkspace(t, { confine: true })
  const other = await agent.harness.openSession()
  workspace.grantRead('../logs', session)
  assert.equal(workspace.resolve('../logs/a', 'read', session).inside, false)
  assert.throws(() => workspace.resolve('../logs/a', 'read', other.session), denied)
})

test("secrets are protected, with the config's extras, and examples and public keys are not", async (t) => {
  const { workspace, folder } = await openWorkspace(t, { config: { protect: ['vault', 'conf/*.ini', '../keys/**'] } })
  mkdirSync(folder.home, { recursive: true })
  const secrets = ['.env', 'a/.env.local', 'prod.env', 'id_rsa', 'tls.key', '.ssh/work', '../home/config.yml']
  const extras = ['a/vault/b', 'conf/db.ini', '../keys/a/b']
  const plain = ['.env.example', 'env.ts', '.environment', 'id_rsa.pub', '.ssh/known_hosts', 'config.yml', 'db.ini']
  const found = [...secrets, ...extras, ...plain].filter((name) => workspace.isProtected(folder.path(name)))
  assert.deepEqual(found, [...secrets, ...extras])
})
