import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { describe, test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { chat, sent, streamingModel } from './chat-rig.ts'
import { modelFlags, tackle } from './command.ts'
import { NEEDS_TMUX, openTerminal } from './terminal.ts'

const write = (path, content) => ({ calls: [{ name: 'write_file', args: { path, content } }] })

describe('going back in a terminal', { ...NEEDS_TMUX, concurrency: 3 }, () => {
  test('/undo names its turn and files first, and /redo, /diff and /rewind follow', async (t) => {
    const steps = [write('a.txt', '第一\n'), { text: 'Written.' }, { text: 'Only talk.' }, { text: 'Anew.' }]
    const { terminal, workspace, server } = await chat(t, steps, { args: ['--yes'] })
    const exists = () => existsSync(workspace.path('a.txt'))
    terminal.enter('write it')
    await terminal.settles('Written.\n\nTurn 1 changed files · /diff 1 · /undo 1')
    terminal.enter('just talk')
    assert.doesNotMatch(await terminal.settles('Only talk.'), /Turn 2 changed/)

    terminal.enter('/undo')
    await terminal.sees(/If turn 1 is undone:\n\na\.txt +is removed\n.*Undo turn 1\?/s)
    terminal.press('Escape')
    await terminal.settles('→ no')
    assert.ok(exists())
    terminal.enter('/undo 1')
    await terminal.sees('Undo turn 1?')
    terminal.press('y')
    await terminal.settles(/→ yes\n\n› \/undo 1\n\n.*a\.txt/s)
    assert.ok(!exists())
    terminal.enter('/redo')
    await terminal.settles(/› \/redo\n\n.*a\.txt/s)
    terminal.enter('/diff')
    await terminal.settles(/› \/diff\n\na\.txt \(new\)\n\+第一/)

    terminal.enter('/rewind')
    await terminal.sees(/\n {2}2 +just talk\n {2}1 +write it/)
    terminal.enter('1')
    await terminal.sees(/a\.txt +remove\n.*│ \/rewind 1\n.*1 both/s)
    assert.ok(exists())
    terminal.enter('both')
    await terminal.settles('╭─\n│ write it\n')
    assert.ok(!exists())
    terminal.enter(' better')
    await terminal.settles('Anew.')
    assert.ok(sent(server).includes('write it better') && !sent(server).includes('just talk'))

    terminal.press('C-d')
    await terminal.sees('[exit 0]')
    const replay = await openTerminal(t, workspace, ['--continue']).settles('Anew.')
    assert.match(replay, /went back to before turn 1\.\n\n› write it better/)
  })

  test('stopped text and the queue outlast the chat, and a kept message can be edited', async (t) => {
    const workspace = tempWorkspace(t)
    const model = await streamingModel(t)
    const first = openTerminal(t, workspace, ['chat', 'begin', ...modelFlags(model)])
    await model.say('Half an ans')
    await first.sees('Half an ans')
    first.enter('then this')
    await first.sees('queued: then this')
    first.press('Escape')
    await first.sees(/Half an ans\n\(stopped\)\n.*kept: then this/s)
    first.press('C-d')
    await first.sees('[exit 0]')

    const server = await startModelServer(t, [{ text: 'Went on.' }])
    const second = openTerminal(t, workspace, ['--continue', ...modelFlags(server)])
    await second.sees(/Half an ans\n\(stopped\)\n.*kept: then this/s)
    second.press('Up')
    second.enter(' 和那个')
    await second.sees(/kept: then this 和那个\n╭─ Enter sends/)
    assert.equal(server.requests.length, 0)
    second.press('Enter')
    await second.settles('Went on.')
    assert.match(sent(server), /Half an ans.*then this 和那个/)
  })

  test('a wait shows its time, a failed turn can be retried, and /plan changes nothing until accepted', async (t) => {
    const planned = [write('b.txt', 'b'), { text: 'My plan.' }, write('b.txt', 'b'), { text: 'Carried out.' }]
    const steps = [{ status: 401, message: 'Bad key.' }, { status: 429, message: 'Busy.' }, { text: 'At last.' }]
    const options = { args: ['--yes'], files: { 'spec.txt': 'the secret word' } }
    const { terminal, workspace, server } = await chat(t, [...steps, ...planned], options)
    terminal.enter('hello')
    await terminal.settles(/Bad key.*╭─ \/retry/s)
    terminal.enter('/retry')
    await terminal.settles(/retrying in [\d.]+ s.*At last/s)

    terminal.enter('/attach spec.txt')
    terminal.enter('/plan make b')
    await terminal.settles(/My plan\.\n\n╭─ plan mode · \/plan accept/)
    assert.match(sent(server), /make b.*the secret word/)
    assert.ok(!existsSync(workspace.path('b.txt')))
    terminal.enter('/plan accept')
    await terminal.settles(/Carried out\..*╭─\n/s)
    assert.ok(existsSync(workspace.path('b.txt')))
  })

  test('a turn that a crash cut is marked as soon as the chat opens, and can be retried', async (t) => {
    const workspace = tempWorkspace(t)
    const model = await streamingModel(t)
    const first = openTerminal(t, workspace, ['chat', 'begin', ...modelFlags(model)])
    await model.say('Half an ans')
    await first.sees('Half an ans')
    process.kill(first.pid(), 'SIGKILL')
    await first.sees('[exit 137]')

    const server = await startModelServer(t, [{ text: 'All of it.' }])
    const second = openTerminal(t, workspace, ['--continue', ...modelFlags(server)])
    await second.settles(/› begin\n\n✗ .*interrupted.*╭─ \/retry/s)
    second.enter('/retry')
    await second.settles('All of it.')
  })

  test('a long wait counts down', async (t) => {
    const model = await streamingModel(t)
    const terminal = openTerminal(t, tempWorkspace(t), ['chat', 'hello', ...modelFlags(model)])
    await model.refuse(429, { 'retry-after': '50' })
    const [, seconds] = /again in (\d+)s/.exec(await terminal.sees(/Trying again in \d+s · Esc cancels/))
    await terminal.sees(new RegExp(`Trying again in (?!${seconds}s)`))
  })

  test('sessions are found by content and day, renamed and deleted', async (t) => {
    const workspace = tempWorkspace(t)
    const server = await startModelServer(t, [{ text: '答案是菠萝。' }, { text: 'Second.' }])
    await tackle(workspace, ['run', 'which fruit', ...modelFlags(server)])
    const terminal = openTerminal(t, workspace, ['chat', 'another', ...modelFlags(server)], { columns: 120 })
    await terminal.settles('Second.')
    terminal.enter('/rename 我的会话')
    await terminal.settles('is now "我的会话"')
    terminal.enter('/sessions 会话 since:2020-01-01')
    await terminal.settles(/\d\d:\d\d {2}我的会话\n\n\/resume/)
    terminal.enter('/sessions until:2020-01-01')
    await terminal.settles('No session matches.')
    terminal.enter('/sessions 菠萝')
    const [, id] = /\n(\S+) .* which fruit/.exec(await terminal.settles('which fruit · 答案是菠萝。'))
    terminal.enter(`/delete ${id}`)
    await terminal.sees('Delete it for good')
    terminal.press('y')
    await terminal.settles(`Deleted ${id}.`)
    const { stdout } = await tackle(workspace, ['sessions'])
    assert.ok(stdout.includes('我的会话') && !stdout.includes(id))
  })
})
