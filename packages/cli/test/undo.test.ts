import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { tackle } from './command.ts'

const edit = (old_string, new_string) => ({ name: 'edit_file', args: { path: 'a', old_string, new_string } })

/** Runs a turn that edits `a` and creates `b`, and leaves its session open. */
async function afterTurn(t) {
  const workspace = tempWorkspace(t, { a: 'old\r\n', '../my.yml': 'extends: minimal' })
  const calls = [edit('old', 'new'), { name: 'write_file', args: { path: 'b', content: '' } }]
  const agent = await testAgent(t, {
    workspace,
    preset: workspace.path('../my.yml'),
    steps: [{ calls }, { text: 'ok' }],
  })
  await agent.send('go').result
  return { workspace, agent, text: () => String(workspace.read('a')) }
}

test('undo restores the last turn even when its preset is gone, and the model hears of it on resuming', async (t) => {
  const { workspace, agent, text } = await afterTurn(t)
  await agent.close()
  rmSync(workspace.path('../my.yml'))
  const { code, stdout } = await tackle(workspace, ['undo'])
  assert.deepEqual([code, text(), existsSync(workspace.path('b'))], [0, 'old\r\n', false])
  assert.equal(stdout, 'Restored a\nRemoved b\nChanges made by shell commands are not covered.\n')

  const echo = ({ messages }) => ({ text: messages.map(({ content }) => textOf(content)).join('\n') })
  const resumed = await testAgent(t, { workspace, continue: true, preset: 'minimal', steps: [echo] })
  assert.match((await resumed.send('and now?').result).text, /The user undid.*\nRestored a\nRemoved b/)
})

test('undo exits 1 for a file that has changed since, and leaves it', async (t) => {
  const { workspace, agent, text } = await afterTurn(t)
  await agent.close()
  workspace.write({ a: 'mine' })
  const { code, stdout } = await tackle(workspace, ['undo', '--resume', agent.session.header.id])
  assert.deepEqual([code, text()], [1, 'mine'])
  assert.match(stdout, /Left a alone: it has changed since/)
})

test('undo leaves a session that is in use', async (t) => {
  const { workspace, text } = await afterTurn(t)
  const { code, stderr } = await tackle(workspace, ['undo'])
  assert.deepEqual([code, text()], [1, 'new\r\n'])
  assert.match(stderr, /in use by process/)
})

test('undo in a folder with no sessions says so', async (t) => {
  assert.match((await tackle(tempWorkspace(t), ['undo'])).stdout, /nothing to undo/)
})

test('edits of one file from several processes all land', async (t) => {
  const words = ['one', 'two', 'six', 'ten']
  const workspace = tempWorkspace(t, { a: words.join(' ') })
  const call = (word) => [
    'call',
    'edit_file',
    JSON.stringify(edit(word, word.toUpperCase()).args),
    '--preset',
    'minimal',
  ]
  await Promise.all(words.map((word) => tackle(workspace, call(word))))
  assert.equal(String(workspace.read('a')), 'ONE TWO SIX TEN')
})

test('redo takes an undo back, and both leave a mark in a session that can be searched, forked and renamed', async (t) => {
  const { workspace, agent, text } = await afterTurn(t)
  await agent.close()
  const { id } = agent.session.header
  const output = async (...args) => (await tackle(workspace, args)).stdout
  await output('undo', '--turn', '1')
  assert.match(await output('redo'), /^Restored b\nRestored a\n/)
  assert.equal(text(), 'new\r\n')
  assert.match(await output('sessions', 'show', id), /\[turn 1\].*Turn 1 was undone: a, b\nTurn 1 was redone/s)
  const fork = (await output('sessions', 'fork', id, '--turn', '1')).trim()
  await output('sessions', 'rename', fork, '副本')
  assert.match(await output('sessions', '--search', '副本 OK'), new RegExp(`^${fork} .* 副本\\n +ok\\n$`))
})
