import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { failing } from './faults.ts'
import { encoded, openWorkspace, replace, write } from './open.ts'

const overwrite = (path, content, options = {}) => write(path, content, { overwrite: true, ...options })

test('a write keeps the mode, the owner, a symlink and hard links', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'old', b: 'old text' } })
  if (process.getuid() === 0) fs.chownSync(folder.path('a'), 1234, 4321)
  fs.chmodSync(folder.path('a'), 0o4750)
  fs.symlinkSync('a', folder.path('link'))
  fs.linkSync(folder.path('b'), folder.path('twin'))
  const identity = ({ mode, uid, gid }) => ({ mode, uid, gid })
  const before = identity(fs.statSync(folder.path('a')))
  await change([replace('link', 'old', 'new'), overwrite('b', 'new')])
  assert.deepEqual(identity(fs.statSync(folder.path('a'))), before)
  assert.equal(fs.readlinkSync(folder.path('link')), 'a')
  assert.deepEqual(
    ['a', 'twin'].map((name) => String(folder.read(name))),
    ['new', 'new'],
  )
  assert.deepEqual(fs.readdirSync(folder.cwd), ['a', 'b', 'link', 'twin'])
})

const lacksAcls = !process.env.CI && spawnSync('setfacl', ['--version']).error && 'setfacl is not installed'

test('an ACL outlasts an edit and a move, so the group gains nothing', { skip: lacksAcls }, async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'old' } })
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder.cwd, encoding: 'utf8' })
  run('setfacl', '--set', 'u::rw,u:1234:rw,g::-,o::-', 'a')
  const acl = run('getfacl', '--omit-header', 'a')
  await change(replace('a', 'old', 'new'))
  await change({ kind: 'move', path: 'a', to: 'b' })
  assert.deepEqual([run('getfacl', '--omit-header', 'b'), String(folder.read('b'))], [acl, 'new'])
})

test('a file with no write permission is neither changed nor deleted, even by root', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'old' } })
  fs.chmodSync(folder.path('a'), 0o444)
  for (const attempt of [replace('a', 'old', 'new'), overwrite('a', 'new'), { kind: 'delete', path: 'a' }]) {
    await assert.rejects(change(attempt), /a is read-only/)
  }
  assert.equal(String(folder.read('a')), 'old')
})

test('text that the encoding cannot hold is refused by name', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: await encoded('吕布 x') } })
  await assert.rejects(change(replace('a', 'x', '马🐎')), /Cannot write a: gbk cannot hold "🐎"/)
  assert.deepEqual(folder.read('a'), await encoded('吕布 x'))
})

test('a full disk leaves every file as it was, with nothing left over and nothing to undo', async (t) => {
  const { folder, agent, change } = await openWorkspace(t, { files: { a: 'old', b: 'old' } })
  failing(t, 'writeFileSync', 'ENOSPC', (_file, bytes) => String(bytes) === 'too much')
  const changes = [replace('a', 'old', 'new'), write('x/y/c', 'new'), overwrite('b', 'too much')]
  await assert.rejects(change(changes), /Cannot write b: the disk is full.*Nothing was changed/)
  assert.deepEqual(fs.readdirSync(folder.cwd), ['a', 'b'])
  assert.equal(`${folder.read('a')} ${folder.read('b')}`, 'old old')
  assert.match(await agent.runCommand('undo'), /nothing to undo/)
})

test('a full disk during a write in place puts back that file and those before it', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'old', b: 'old' } })
  fs.linkSync(folder.path('b'), folder.path('twin'))
  failing(t, 'writeSync', 'ENOSPC', (_file, bytes, start) => String(bytes) === 'too much' && start === 0)
  await assert.rejects(change([replace('a', 'old', 'new'), overwrite('b', 'too much')]), /disk is full/)
  assert.equal(`${folder.read('a')} ${folder.read('twin')}`, 'old old')
})

test('a file is not written when its prior bytes cannot be saved', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'old' } })
  failing(t, 'writeFileSync', 'ENOSPC', (_file, bytes) => String(bytes) === 'old')
  await assert.rejects(change(replace('a', 'old', 'new')), /Cannot save the undo copy/)
  assert.equal(String(folder.read('a')), 'old')
})

test('a file that cannot be replaced, such as a mount point, is written in place', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'old text' } })
  failing(t, 'renameSync', 'EBUSY', (_from, to) => to === folder.path('a'))
  await change(overwrite('a', 'new'))
  assert.deepEqual([String(folder.read('a')), fs.readdirSync(folder.cwd)], ['new', ['a']])
})

test('writes to one file by several sessions and names all land', async (t) => {
  const words = ['one', 'two', 'three', 'four']
  const { workspace, agent, folder } = await openWorkspace(t, { files: { a: await encoded(`吕布 ${words}`) } })
  fs.symlinkSync('a', folder.path('link'))
  const edits = words.map(async (word, i) =>
    workspace.change(replace(i % 2 ? 'a' : 'link', word, word.toUpperCase()), {
      agent: await agent.harness.openSession(),
    }),
  )
  await Promise.all(edits)
  assert.deepEqual(folder.read('a'), await encoded('吕布 ONE,TWO,THREE,FOUR'))
})

test("a dead process's lock does not hold up a write", async (t) => {
  const { folder, change } = await openWorkspace(t)
  folder.write({ '../home/write.lock': String(spawnSync('true').pid) })
  await change(write('a', 'new'))
  assert.ok(!fs.existsSync(join(folder.home, 'write.lock')))
})

test('a lock that a full disk left empty does not hold up a write', { timeout: 30_000 }, async (t) => {
  const { folder, change } = await openWorkspace(t)
  folder.write({ '../home/write.lock': '' })
  await change(write('a', 'new'))
  assert.ok(!fs.existsSync(join(folder.home, 'write.lock')))
})

test("another program's save in the middle of an edit is not lost", async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'old' } })
  const edit = () => {
    folder.write({ a: 'saved' })
    return [{ start: 0, end: 3, text: 'new' }]
  }
  await assert.rejects(change({ kind: 'edit', path: 'a', edit }), /Another program changed a/)
  assert.equal(String(folder.read('a')), 'saved')
})

test('staleness goes by content, not time, and neither an edit nor a resume clears it', async (t) => {
  const { workspace, session, agent, folder, change } = await openWorkspace(t, { files: { a: 'one', b: 'one' } })
  for (const path of ['a', 'b']) await workspace.readText(path, session)
  const { mtime } = fs.statSync(folder.path('a'))
  folder.write({ a: 'two' })
  fs.utimesSync(folder.path('a'), mtime, mtime)
  fs.utimesSync(folder.path('b'), 1, 1)
  await change([overwrite('b', 'new'), replace('a', 't', 'T')])
  await agent.close()
  const resumed = await openWorkspace(t, { folder, continue: true })
  await assert.rejects(resumed.change(overwrite('a', 'new')), /a has changed since/)
  await resumed.workspace.readText('a', resumed.session)
  assert.equal((await resumed.change(overwrite('a', 'new'))).action, 'updated')
})

test('a preview gives the diff of the change and touches nothing', async (t) => {
  const { workspace, agent, folder, change } = await openWorkspace(t, { files: { a: 'old\n' } })
  const { diff } = await workspace.preview(replace('a', 'old', 'new'), agent)
  assert.equal(diff, '--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-old\n+new\n')
  assert.equal(String(folder.read('a')), 'old\n')
  assert.equal((await change(replace('a', 'old', 'new'))).diff, diff)
})

test('changes that overlap on disk are refused together', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: 'one two' } })
  fs.linkSync(folder.path('a'), folder.path('twin'))
  await assert.rejects(change([replace('a', 'one', '1'), replace('twin', 'two', '2')]), /overlap on disk/)
  await assert.rejects(change([write('x', ''), write('x/y', '')]), /overlap on disk/)
})
