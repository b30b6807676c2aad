import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import { revertTurn } from '@tackle/workspace/undo'
import { fileFilter } from '../src/find/patterns.ts'
import { exclusively } from '../src/write/lock.ts'
import { failing } from './faults.ts'
import { openWorkspace, replace, write } from './open.ts'

const undo = ({ session, folder }) =>
  revertTurn({ sessionFolder: session.folder(), root: folder.cwd, home: folder.home })

test('undo clears the temporary files that a kill left', async (t) => {
  const opened = await openWorkspace(t, { files: { a: 'old' } })
  await opened.change([replace('a', 'old', 'new'), write('made/b', 'x')])
  opened.folder.write({ '.tackle-0123456789ab.tmp': '', 'made/.tackle-0123456789ab.tmp': '', 'mine.tmp': '' })
  await undo(opened)
  assert.deepEqual(readdirSync(opened.folder.cwd), ['a', 'mine.tmp'])
})

test("a formatter's changes count as part of the edit, for the next overwrite and for undo", async (t) => {
  const opened = await openWorkspace(t, { files: { a: 'old', b: 'old' } })
  const { workspace, agent, folder, change } = opened
  const format = (files) => workspace.amend(Object.keys(files), agent, async () => folder.write(files))
  await change([replace('a', 'old', 'new'), replace('b', 'old', 'new')])
  await format({ a: 'new;\n', b: 'new;\n' })
  await change(write('b', 'newer', { overwrite: true }))
  assert.equal((await undo(opened)).isComplete, true)
  assert.deepEqual([String(folder.read('a')), String(folder.read('b'))], ['old', 'old'])

  await change(replace('a', 'old', 'new'))
  folder.write({ a: 'by the user' })
  await format({ a: 'by the user;\n' })
  await assert.rejects(change(write('a', 'x', { overwrite: true })), /has changed since/)
})

test('a write that cannot take the lock says so', async (t) => {
  const { folder } = await openWorkspace(t)
  failing(t, 'writeFileSync', 'ENOSPC', (path) => String(path).endsWith('write.lock'))
  const warnings = []
  assert.equal(
    await exclusively(
      folder.home,
      (text) => warnings.push(text),
      () => 'done',
    ),
    'done',
  )
  assert.match(warnings.join(), /Cannot take the lock .*the disk is full/)
})

test('the preview of a change to a protected file holds none of it', async (t) => {
  const { workspace, agent } = await openWorkspace(t, { files: { '.env': 'PORT=80\nKEY=secret\n' } })
  for (const change of [replace('.env', '80', '81'), { kind: 'delete', path: '.env' }]) {
    assert.doesNotMatch((await workspace.preview(change, agent)).diff, /secret/)
  }
})

test("a repository's info/exclude counts, also in a worktree, and .gitignore overrules it", async (t) => {
  const { workspace } = await openWorkspace(t, {
    files: {
      'main/.git/info/exclude': '*.log\n',
      'main/.git/worktrees/side/commondir': '../..\n',
      'main/.gitignore': '!kept.log\n',
      'side/.git': 'gitdir: ../main/.git/worktrees/side\n',
      ...Object.fromEntries(
        ['main/a.log', 'main/kept.log', 'main/src/b.log', 'side/c.log', 'd.log'].map((path) => [path, '']),
      ),
    },
  })
  const found = async (path) =>
    (await (await workspace.findFiles(path)).glob('**/*.log')).map(({ shown }) => shown).sort()
  assert.deepEqual(await found('.'), ['d.log', 'main/kept.log'])
  assert.deepEqual(await found('main/src'), [])
})

test('on Windows a backslash in a filter parts names', () => {
  const file = { relative: 'docs/a.md', shown: 'docs/a.md', real: 'C:\\Work\\docs\\a.md' }
  for (const glob of ['**\\*.md', 'docs\\*.md', '.\\docs\\*.md', 'c:\\work\\docs\\*.md']) {
    assert.ok(fileFilter(glob, 'win32')(file), glob)
  }
  assert.ok(!fileFilter('src\\*.md', 'win32')(file))
})

test('a cancel while many files are being readied changes none and leaves nothing', async (t) => {
  const { workspace, agent, folder } = await openWorkspace(t)
  const cancel = new AbortController()
  failing(t, 'openSync', 'NEVER', (path) => void (String(path).includes('.tackle-') && cancel.abort()))
  const changes = Array.from({ length: 60 }, (_, i) => write(`new/${i}`, 'x'))
  await assert.rejects(workspace.change(changes, { agent, signal: cancel.signal }), /Nothing was changed/)
  assert.deepEqual(readdirSync(folder.cwd), [])
})
