import assert from 'node:assert/strict'
import { symlinkSync, utimesSync } from 'node:fs'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

async function open(t, names, files = {}, options = {}) {
  const workspace = tempWorkspace(t, { ...Object.fromEntries(names.map((name) => [name, ''])), ...files })
  const agent = await testAgent(t, { plugin, workspace, ...options })
  const call = (pattern, args = {}) => callTool(agent, 'glob_files', { pattern, ...args })
  const glob = async (pattern, args) => (await call(pattern, args)).value.files.sort()
  return { agent, workspace, call, glob }
}

test('files come newest first, with dot-folders but not .git', async (t) => {
  const names = ['b.ts', '.config/c.ts', 'src/a.ts']
  const { workspace, call } = await open(t, [...names, '.git/hook.ts', 'folder.ts/x'])
  for (const [age, name] of names.entries()) utimesSync(workspace.path(name), 1000 - age, 1000 - age)
  assert.equal((await call('**/*.ts')).text, names.join('\n'))
})

test('ignored files are found only with include_ignored, or under a path that names their folder', async (t) => {
  const { glob, call } = await open(t, ['out/a.js', 'src/a.js'], { '.gitignore': 'out/\n' })
  assert.deepEqual(await glob('**/*.js'), ['src/a.js'])
  assert.match((await call('out/*.js')).text, /No files match.*include_ignored/)
  assert.deepEqual(await glob('**/*.js', { include_ignored: true }), ['out/a.js', 'src/a.js'])
  assert.deepEqual(await glob('*.js', { path: 'out' }), ['out/a.js'])
})

test('brackets in a real name mean themselves', async (t) => {
  const pages = ['app/(shop)/[...slug]/page.tsx', 'app/[id]/page.tsx']
  const { glob } = await open(t, [...pages, 'app/i/page.tsx', 'pages/[id].tsx'])
  for (const pattern of ['app/[id]/*.tsx', 'app/[id]/', 'app/[id]/page.tsx', 'app/\\[id\\]/*']) {
    assert.deepEqual(await glob(pattern), [pages[1]], pattern)
  }
  assert.deepEqual(await glob('*.tsx', { path: 'app/[id]' }), [pages[1]])
  assert.deepEqual(await glob('**/(shop)/[...slug]/*'), [pages[0]])
  assert.deepEqual(await glob('pages/[id].tsx'), ['pages/[id].tsx'])
  assert.deepEqual(await glob('app/[hij]/*'), ['app/i/page.tsx'])
})

test('a loop of links ends, and a linked file is listed', async (t) => {
  const { workspace, glob } = await open(t, ['a/real.md'])
  symlinkSync('..', workspace.path('a/up'))
  symlinkSync('self.md', workspace.path('self.md'))
  symlinkSync('a/real.md', workspace.path('link.md'))
  assert.deepEqual(await glob('**/*.md'), ['a/real.md', 'link.md'])
})

test('a pattern may lead out of the folder, unless the session is confined', async (t) => {
  const { workspace, glob } = await open(t, ['../next/a.txt', 'b.txt'])
  assert.deepEqual(await glob('../*/*.txt'), [workspace.path('../next/a.txt'), 'b.txt'])
  assert.deepEqual(await glob(`${workspace.cwd}/*.txt`), ['b.txt'])
  const { agent } = await open(t, ['../next/a.txt'], {}, { confine: true })
  assert.equal((await agent.call('glob_files', { pattern: '../*/*.txt' })).error.code, 'denied')
})

test('a long list is cut, and says how long it was', async (t) => {
  const { call } = await open(
    t,
    Array.from({ length: 510 }, (_, i) => `${i}.txt`),
  )
  const { value, text } = await call('*.txt')
  assert.equal(value.files.length, 500)
  assert.match(text, /newest 500 of 510/)
})

test('a search that cannot work says what to do', async (t) => {
  const { agent, call } = await open(t, ['src/a.ts'])
  assert.match((await call('*.ts')).text, /use \*\*\/\*\.ts/)
  assert.match((await agent.call('glob_files', { pattern: '*', path: 'scr' })).error.message, /Did you mean "src"/)
  assert.match((await agent.call('glob_files', { pattern: '*', path: 'src/a.ts' })).error.message, /not a folder/)
})
