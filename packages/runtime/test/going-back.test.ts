import assert from 'node:assert/strict'
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { markOf } from '../src/marks.ts'
import { scriptedChat, spoken } from './rig.ts'

const DONE = { text: 'Done.' }
const call = (name, args) => ({ calls: [{ name, args }] })
const write = (path, content) => [call('write_file', { path, content, overwrite: true }), DONE]
const marksOf = (chat) => chat.agent.session.events.map(markOf).filter(Boolean)
const textOrNone = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined)

/** Turn 1 makes a.txt, turn 2 only talks, turn 3 changes a.txt, and turn 4 makes deep/b.txt. */
async function fourTurns(t, more = []) {
  const steps = [...write('a.txt', 'one\n'), DONE, ...write('a.txt', 'three\n'), ...write('deep/b.txt', 'four\n')]
  const rig = await scriptedChat(t, [...steps, ...more])
  for (const message of ['first', 'second', 'third', 'fourth']) await rig.chat.perform(message)
  return { ...rig, files: () => ['a.txt', 'deep/b.txt'].map((name) => textOrNone(rig.workspace.path(name))) }
}

test('an undo names its files first, takes back one turn however often it is asked, and can be redone', async (t) => {
  const { chat, files, workspace } = await fourTurns(t)
  assert.deepEqual(chat.status.undoable, [1, 3, 4])
  assert.deepEqual(await chat.history.preview('undo', 4), [
    { path: 'deep/b.txt', action: 'remove', problem: undefined },
  ])
  assert.deepEqual(await chat.history.preview('undo', 1), [
    { path: 'a.txt', action: 'none', problem: 'it has changed since' },
  ])
  await assert.rejects(chat.history.undo(2), { code: 'conflict', message: /Turn 2 has nothing to undo/ })
  assert.equal((await chat.history.undo(1)).isComplete, false)
  assert.deepEqual(files(), ['three\n', 'four\n'])

  const clicks = await Promise.allSettled([chat.history.undo(4), chat.history.undo(4)])
  assert.deepEqual([clicks[0].status, clicks[1].status, files()], ['fulfilled', 'rejected', ['three\n', undefined]])
  assert.deepEqual([chat.status.undoable, chat.status.redoable], [[1, 3], [4]])
  assert.equal(existsSync(workspace.path('deep')), false)

  await chat.history.redo(4)
  assert.deepEqual([files(), chat.status.redoable], [['three\n', 'four\n'], []])
  assert.deepEqual(marksOf(chat), [
    { kind: 'undo', turn: 4, files: ['deep/b.txt'] },
    { kind: 'redo', turn: 4, files: ['deep/b.txt'] },
  ])
  assert.match(spoken(chat.agent.session.messages).at(-1), /undid.*Removed deep\/b.txt.*brought back/s)
  await chat.history.undo(4)
  assert.equal(existsSync(workspace.path('deep')), false)
})

test('/undo walks back and /redo forth, and a redo leaves alone what the user has changed since', async (t) => {
  const { chat, files, workspace, restart } = await fourTurns(t)
  for (const command of ['/undo', '/undo', '/redo']) await chat.perform(command)
  assert.deepEqual(files(), ['three\n', undefined])
  await chat.perform('/undo 3')
  workspace.write({ 'a.txt': 'mine\n' })
  await assert.rejects(chat.perform('/redo 3'), /Left a.txt alone/)
  await assert.rejects(chat.perform('/undo last'), /not the number of a turn/)
  assert.deepEqual(files(), ['mine\n', undefined])

  const { chat: stored } = await restart()
  t.after(stored.watch(() => {}))
  assert.deepEqual([stored.status.held, stored.status.undoable, stored.status.redoable], [false, [1], [3, 4]])
})

test('GBK bytes, CRLF and the mode come back exactly, both ways', async (t) => {
  const before = Buffer.from('d6d0cec4b2e2cad4cec4bcfe0d0a6f6c640d0a', 'hex')
  const workspace = tempWorkspace(t, { 'a.txt': before })
  chmodSync(workspace.path('a.txt'), 0o750)
  const edit = call('edit_file', { path: 'a.txt', old_string: 'old', new_string: 'new' })
  const { chat } = await scriptedChat(t, [call('read_file', { path: 'a.txt' }), edit, DONE], { workspace })
  await chat.perform('edit')
  const state = () => [readFileSync(workspace.path('a.txt')), statSync(workspace.path('a.txt')).mode & 0o777]
  const after = state()
  assert.match(await chat.history.diff(), /中文测试文件\r?\n-old\r?\n\+new/)
  await chat.history.undo(1)
  assert.deepEqual(state(), [before, 0o750])
  await chat.history.redo(1)
  assert.deepEqual(state(), after)
})

test('a rewind takes the conversation, the files or both back, and can itself be taken back', async (t) => {
  const { chat, files } = await fourTurns(t)
  const { session } = chat.agent
  const whole = spoken(session.messages)
  const logged = [...session.events]

  const { output } = await chat.perform('/rewind 2')
  assert.match(output.text, /deep\/b.txt +remove\na.txt +restore.*\/rewind 2 both/s)
  assert.deepEqual(files(), ['three\n', 'four\n'])

  const { draft } = await chat.history.rewind(2, 'both')
  assert.deepEqual([draft, files(), spoken(session.messages)], ['second', ['one\n', undefined], whole.slice(0, 4)])
  await chat.perform('/rewind end both')
  assert.deepEqual([files(), spoken(session.messages)], [['three\n', 'four\n'], whole])

  await chat.history.rewind(1, 'conversation')
  assert.deepEqual([files(), session.messages.length], [['three\n', 'four\n'], 1])
  assert.deepEqual(
    (await chat.history.preview('rewind', 1)).map(({ action }) => action),
    ['remove', 'remove'],
  )
  await chat.history.rewind(1, 'files')
  assert.deepEqual(files(), [undefined, undefined])
  assert.deepEqual(session.events.slice(0, logged.length), logged)
  for (const turn of [0, 6, 1.5]) await assert.rejects(chat.history.rewind(turn, 'both'), /There is no turn/)
})

test('a rewound conversation is what the model gets after a restart, and an abandoned turn can be gone back to', async (t) => {
  const { chat: first, files, requests, restart } = await fourTurns(t, write('other.txt', 'five\n'))
  await first.history.rewind(2, 'both')
  const { chat, resume } = await restart()
  await resume(chat)
  await chat.perform('instead')
  const asked = spoken(requests.at(-2).messages).filter((line) => line.startsWith('user'))
  assert.deepEqual(asked, ['user: first', 'user: instead'])

  assert.match((await chat.history.rewind(4, 'both')).text, /Removed other.txt/)
  assert.deepEqual(files(), ['three\n', undefined])
  assert.ok(spoken(chat.agent.session.messages).includes('user: third'))
})

test('a fork keeps the turns up to the one given, and says that it has no copies of files', async (t) => {
  const { chat, runtime, files, restart } = await fourTurns(t)
  assert.throws(() => runtime.chats.fork(chat.id, 5), /there is no turn 5: the session has 4/)
  const id = runtime.chats.fork(chat.id, 2)
  const { runtime: later, resume } = await restart()
  const fork = later.chats.find(id)
  const { session } = await resume(fork)
  assert.deepEqual([session.turn, spoken(session.messages).slice(-2)], [2, ['user: second', 'assistant: Done.']])
  const { text, isComplete } = await fork.history.rewind(1, 'files')
  assert.deepEqual([text, isComplete], ['The changes of turn 1 stay: no copies of them are kept.', false])
  assert.deepEqual(files(), ['three\n', 'four\n'])
})

test("/diff has the session's net changes, with a subagent's, and no secret", async (t) => {
  const spawn = call('sessions_spawn', { task: 'Write it.' })
  const steps = [...write('a.txt', 'one\n'), ...write('a.txt', 'two\n'), spawn, ...write('child.txt', 'hi\n'), DONE]
  const { chat } = await scriptedChat(t, [...steps, ...write('.env', 'KEY=hunter2\n')], { preset: 'standard' })
  assert.match((await chat.perform('/diff')).output.text, /No file is changed/)
  for (const message of ['1', '2', '3', '4']) await chat.perform(message)
  const { diff } = (await chat.perform('/diff')).output
  assert.match(diff, /^--- \/dev\/null\n\+\+\+ b\/a.txt\n.*\n\+two\n.*\n\+\+\+ b\/child.txt\n.*\n\+hi\n/)
  assert.match(diff, /b\/.env\n\\ The change is not shown: the file is protected\n$/)
  assert.match(await chat.history.diff(1), /\n\+one\n$/)
  assert.match(await chat.history.diff(2), /\n-one\n\+two\n$/)
  assert.equal((await chat.history.preview('undo', 3))[0].path, 'child.txt')
})
