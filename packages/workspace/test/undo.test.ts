import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { tempWorkspace } from '@tackle/testkit'
import { revertTurn } from '@tackle/workspace/undo'
import { Journal } from '../src/undo/journal.ts'
import { openWorkspace, replace, write } from './open.ts'

/** Opens a workspace whose `turn` runs some work in a turn of its own. */
async function openTurns(t, options) {
  let work = () => {}
  const step = async () => {
    await work()
    return { text: 'done' }
  }
  const opened = await openWorkspace(t, { ...options, steps: Array(5).fill(step) })
  const turn = async (next) => {
    work = next
    const { outcome, error } = await opened.agent.send('go').result
    assert.equal(outcome, 'done', error)
  }
  return {
    ...opened,
    turn,
    undo: () => opened.agent.runCommand('undo'),
    text: (name) => String(opened.folder.read(name)),
  }
}

test('undo goes back a turn at a time, skipping those that changed nothing, and tells the model', async (t) => {
  const { turn, undo, change, text, session } = await openTurns(t, { files: { a: '0' } })
  await turn(() => change(replace('a', '0', '1')))
  await turn(() => Promise.all([change(replace('a', '1', '2')), change(replace('a', '2', '3'))]))
  await turn(() => {})
  assert.match(await undo(), /^Restored a\n.*shell commands are not covered/)
  assert.equal(text('a'), '1')
  assert.match(textOf(session.messages.at(-1).content), /The user undid.*\nRestored a/)
  await undo()
  assert.equal(text('a'), '0')
  assert.match(await undo(), /nothing to undo/)
})

test('undo removes new files and folders, and brings back deleted and moved ones with their mode', async (t) => {
  const { turn, undo, change, folder } = await openTurns(t, { files: { gone: 'g', moved: 'm' } })
  fs.chmodSync(folder.path('gone'), 0o750)
  await turn(() =>
    change([write('x/y/new', ''), { kind: 'delete', path: 'gone' }, { kind: 'move', path: 'moved', to: 'x/m' }]),
  )
  await undo()
  assert.deepEqual(fs.readdirSync(folder.cwd), ['gone', 'moved'])
  assert.equal(fs.statSync(folder.path('gone')).mode & 0o777, 0o750)
})

test('a file that has made way for a folder of its name comes back', async (t) => {
  const { turn, undo, change, text } = await openTurns(t, { files: { config: 'old' } })
  await turn(async () => {
    await change({ kind: 'delete', path: 'config' })
    await change([write('config/a', ''), write('config/more/b', '')])
  })
  await undo()
  assert.equal(text('config'), 'old')
})

test('a file that another has taken the place of comes back with its own mode', async (t) => {
  const { turn, undo, change, folder } = await openTurns(t, { files: { a: 'a', b: 'b', moved: 'm' } })
  const modes = (...names) => names.map((name) => fs.statSync(folder.path(name)).mode & 0o777)
  for (const name of ['a', 'b']) fs.chmodSync(folder.path(name), 0o600)
  fs.chmodSync(folder.path('moved'), 0o755)
  await turn(async () => {
    await change(['a', 'b'].map((path) => ({ kind: 'delete', path })).concat({ kind: 'move', path: 'moved', to: 'b' }))
    await change(write('a', 'new'))
  })
  assert.deepEqual(modes('b'), [0o755])
  await undo()
  assert.deepEqual(modes('a', 'b', 'moved'), [0o600, 0o600, 0o755])
})

test('undo keeps a mode that was set since, and leaves a file that was made read-only', async (t) => {
  const { turn, undo, change, folder, text } = await openTurns(t, { files: { a: 'old', b: 'old' } })
  await turn(() => change([replace('a', 'old', 'new'), replace('b', 'old', 'new')]))
  fs.chmodSync(folder.path('a'), 0o600)
  fs.chmodSync(folder.path('b'), 0o444)
  await assert.rejects(undo(), /Left b alone: it has been made read-only/)
  assert.deepEqual([text('a'), fs.statSync(folder.path('a')).mode & 0o777, text('b')], ['old', 0o600, 'new'])
})

test('a file changed since is left, the rest restored, and the way out works', async (t) => {
  const { turn, undo, change, folder, text } = await openTurns(t, { files: { a: 'old', b: 'old' } })
  await turn(() => change([replace('a', 'old', 'new'), replace('b', 'old', 'new')]))
  folder.write({ a: 'mine' })
  const { message } = await undo().catch((error) => error)
  assert.deepEqual([text('a'), text('b')], ['mine', 'old'])
  fs.copyFileSync(/Left a alone.*copy (\S+) over it/.exec(message)[1], folder.path('a'))
  assert.match(await undo(), /^a is already as it was/)
  assert.equal(text('a'), 'old')
})

test('undo does not write through a symlink that has taken the place of a folder', async (t) => {
  const { turn, undo, change, folder, text } = await openTurns(t, { files: { 'x/a': 'old' } })
  await turn(() => change(replace('x/a', 'old', 'new')))
  fs.renameSync(folder.path('x'), folder.path('../elsewhere'))
  fs.symlinkSync('../elsewhere', folder.path('x'))
  await assert.rejects(undo(), /Left x\/a alone/)
  assert.equal(text('../elsewhere/a'), 'new')
})

test('a change that something else made in the middle of the turn is kept in a copy', async (t) => {
  const { turn, undo, change, folder, text } = await openTurns(t, { files: { a: 'old' } })
  await turn(async () => {
    await change(replace('a', 'old', 'new'))
    folder.write({ a: 'new, and mine' })
    await change(replace('a', 'new', 'newer'))
  })
  const [, copy] = /That version is in (\S+)/.exec(await undo())
  assert.deepEqual([text('a'), text(copy)], ['old', 'new, and mine'])
})

test("a subagent's changes belong to the turn of the session at the top", async (t) => {
  const { turn, undo, workspace, agent, text } = await openTurns(t, { files: { a: 'old' } })
  const child = await agent.harness.openSession({ parent: agent })
  await turn(() => workspace.change(replace('a', 'old', 'new'), { agent: child }))
  await undo()
  assert.equal(text('a'), 'old')
})

test('undo works after a kill between the save and the write, or in the middle of the save', async (t) => {
  const { turn, undo, change, folder, session, text } = await openTurns(t, { files: { a: '0' } })
  await turn(() => Promise.all([change(replace('a', '0', '1')), change(replace('a', '1', '2'))]))
  folder.write({ a: '1' })
  fs.appendFileSync(join(session.folder(), 'undo/1/journal.jsonl'), '{"version":1,"pa')
  await undo()
  assert.equal(text('a'), '0')
})

test('the store drops its oldest turns to keep within its limits, and refuses a turn that cannot fit', (t) => {
  const folder = tempWorkspace(t)
  const save = (turn, size) => {
    const before = { bytes: Buffer.alloc(size), stats: fs.statSync(folder.cwd) }
    const step = { path: { real: folder.path('a') }, before, after: undefined, folders: [] }
    new Journal({ sessionFolder: folder.home, home: folder.home }, turn, { turns: 3, bytes: 10_000 }).save([step])
    return fs.readdirSync(join(folder.home, 'undo'))
  }
  assert.deepEqual([1, 2, 3, 4].map((turn) => save(turn, 2000)).at(-1), ['2', '3', '4'])
  assert.deepEqual(save(5, 7000), ['4', '5'])
  assert.throws(() => save(6, 11_000), /One turn can change at most/)
})

test("the first write of a day drops the oldest turns of all sessions that are past the store's limit", async (t) => {
  const { turn, change, folder } = await openTurns(t)
  const copies = ['a/old/undo/1', 'b/other/undo/1', 'a/old/undo/2'].map((stored, i) => {
    const copy = join(folder.home, 'sessions', stored, 'copy')
    fs.mkdirSync(join(copy, '..'), { recursive: true })
    fs.writeFileSync(copy, '')
    fs.truncateSync(copy, 400 * 1024 * 1024)
    fs.utimesSync(join(copy, '..'), i, i)
    return copy
  })
  await turn(() => change(write('a', 'new')))
  assert.deepEqual(copies.map(fs.existsSync), [false, true, true])
})

function storedSample(t, rewrite = (journal) => journal) {
  const folder = tempWorkspace(t, { 'app.ini': 'port=81\n', 'docs/new.md': 'new\n' })
  fs.cpSync(new URL('fixtures/undo-v1', import.meta.url), join(folder.home, 'undo'), { recursive: true })
  const journal = join(folder.home, 'undo/3/journal.jsonl')
  fs.writeFileSync(journal, rewrite(fs.readFileSync(journal, 'utf8').replaceAll('/project', folder.cwd)))
  return { folder, undo: () => revertTurn({ sessionFolder: folder.home, home: folder.home, root: folder.cwd }) }
}

test('version 1 of the stored format can be undone', async (t) => {
  const { folder, undo } = storedSample(t)
  assert.equal((await undo()).isComplete, true)
  assert.deepEqual(fs.readdirSync(folder.cwd), ['app.ini', 'run.sh'])
  assert.equal(`${folder.read('app.ini')}${folder.read('run.sh')}`, 'port=80\necho old\n')
})

test('a record from a newer version, or a damaged copy, is not used', async (t) => {
  await assert.rejects(storedSample(t, (text) => text.replace('"version":1', '"version":2')).undo(), /newer tackle/)
  const { folder, undo } = storedSample(t)
  const turn = join(folder.home, 'undo/3')
  for (const name of fs.readdirSync(turn)) if (name !== 'journal.jsonl') fs.writeFileSync(join(turn, name), 'junk')
  assert.match((await undo()).text, /Left app.ini alone: its saved copy.*damaged/)
  assert.equal(String(folder.read('app.ini')), 'port=81\n')
})
