import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import fs, { rmSync, symlinkSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import fc from 'fast-check'

const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']))
const needsGit = { skip: !process.env.CI && spawnSync('git', ['--version']).status !== 0 && 'git is not installed' }

async function open(t, files, options = {}) {
  const temp = tempWorkspace(t, files)
  let workspace = null
  const plugin = {
    inject: ['workspace'],
    apply(ctx) {
      workspace = ctx.workspace
    },
  }
  await testAgent(t, { workspace: temp, plugin, ...options })
  const walk = async (path = '.', findOptions = {}) => {
    const found = []
    for await (const { shown } of (await workspace.findFiles(path, findOptions)).walk()) found.push(shown)
    return found.filter((shown) => !shown.endsWith('.gitignore'))
  }
  const glob = async (pattern) =>
    (await (await workspace.findFiles('.')).glob(pattern)).map(({ shown }) => shown).sort()
  return { temp, workspace, walk, glob }
}

test('a walk goes by name, with dot-folders but never .git, and pick gives the same order', async (t) => {
  const names = ['.github/ci.yml', 'a/z', 'a-b', 'a.txt', 'b']
  const { walk, workspace } = await open(t, empty(...names, '.git/HEAD', 'a/.git'))
  assert.deepEqual(await walk(), names)
  assert.deepEqual(await walk('.', { includeIgnored: true }), names)
  const picked = (await workspace.findFiles('.')).pick([...names, '.git/HEAD'].reverse())
  assert.deepEqual(
    Array.from(picked, ({ shown }) => shown),
    names,
  )
})

test('a deeper .gitignore overrules one above it', async (t) => {
  const rules = { '.gitignore': 'build/\r\n*.log\r\n', 'app/.gitignore': '\ufeff!build/\n/local\n' }
  const { walk } = await open(t, {
    ...rules,
    ...empty('build/a', 'app/build/a', 'app/build/a.log', 'app/local', 'A.LOG'),
  })
  assert.deepEqual(await walk(), ['A.LOG', 'app/build/a'])
  assert.deepEqual(await walk('app'), ['app/build/a'])
})

test('naming an ignored folder searches it', async (t) => {
  const { walk } = await open(t, { '.gitignore': 'node_modules\ndist\n', ...empty('node_modules/x/dist/a.js') })
  assert.deepEqual(await walk('node_modules/x'), ['node_modules/x/dist/a.js'])
})

test('rules above the root count only within a repository, and not when confined', async (t) => {
  const files = { '../.gitignore': '*.log\n', ...empty('a.log') }
  const inRepository = { ...files, ...empty('../.git/HEAD') }
  assert.deepEqual(await (await open(t, files)).walk(), ['a.log'])
  assert.deepEqual(await (await open(t, inRepository)).walk(), [])
  assert.deepEqual(await (await open(t, inRepository, { confine: true })).walk(), ['a.log'])
})

test('an ignored folder is never listed', async (t) => {
  const { walk, glob } = await open(t, { '.gitignore': 'vendor/\n', ...empty('vendor/x/a.js', 'src/a.js') })
  const readdir = t.mock.method(fs, 'readdirSync')
  syncBuiltinESMExports()
  await walk()
  assert.deepEqual(await glob('{**,vendor}/*.js'), ['src/a.js'])
  const listed = readdir.mock.calls.map((call) => call.arguments[0]).join('\n')
  readdir.mock.restore()
  syncBuiltinESMExports()
  assert.match(listed, /src/)
  assert.doesNotMatch(listed, /vendor/)
})

test('a walk and a glob leave out what git does', needsGit, async (t) => {
  const folders = ['', 'a/', 'b/', 'a/b/', 'a/b/a/', 'a/[c]/']
  const { temp, walk, glob } = await open(t, empty(...folders.flatMap((folder) => [`${folder}x.js`, `${folder}y.ts`])))
  const git = (...args) => execFileSync('git', args, { cwd: temp.cwd, encoding: 'utf8' })
  git('init', '--quiet')
  const RULES = String.raw`a a/ /a !a b/ !b/ *.ts !*.ts a/b **/b/* a/** * !*/ /* \[c\]`.split(' ')
  const rules = fc.array(fc.constantFrom(...RULES), { maxLength: 3 }).map((lines) => lines.join('\n'))
  const ignores = fc.record({ '.gitignore': rules, 'a/.gitignore': rules, 'a/b/.gitignore': rules })
  const property = fc.asyncProperty(ignores, async (files) => {
    temp.write(files)
    const listed = git('ls-files', '--others', '--exclude-per-directory=.gitignore').split('\n')
    const expected = listed.filter((path) => /s$/.test(path)).sort()
    assert.deepEqual((await walk()).sort(), expected)
    assert.deepEqual(await glob('**/*s'), expected)
  })
  await fc.assert(property, { seed: 1, numRuns: 80 })
})

test('no glob leads out of a confined root', async (t) => {
  const { temp, glob } = await open(t, empty('in/a.txt', '../next/secret.txt'), { confine: true })
  symlinkSync(temp.path('../next'), temp.path('door'))
  symlinkSync(temp.path('../next/secret.txt'), temp.path('in/link.txt'))
  const name = fc.constantFrom(
    ...String.raw`.. . * ** in door next {in,..} {door,x} \.\. [.][.] d\oor @(..)`.split(' '),
  )
  const start = fc.constantFrom('', '', `${temp.cwd}/`)
  const end = fc.constantFrom('*', '*.txt', 'secret.txt', 'link.txt')
  const property = fc.asyncProperty(start, fc.array(name, { maxLength: 4 }), end, async (first, names, last) => {
    const found = await glob(first + [...names, last].join('/')).catch((error) => {
      assert.equal(error.code, 'denied')
      return []
    })
    assert.deepEqual(
      found.filter((path) => path !== 'in/a.txt'),
      [],
    )
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a folder that cannot be listed is reported, and the rest is found', async (t) => {
  const { temp, workspace } = await open(t, empty('a', 'b/lost', 'c'))
  const tree = await workspace.findFiles('.')
  const found = []
  for await (const { shown } of tree.walk()) {
    found.push(shown)
    rmSync(temp.path('b'), { recursive: true, force: true })
  }
  assert.deepEqual(found, ['a', 'c'])
  assert.deepEqual([...tree.unreadable], ['b'])
})
