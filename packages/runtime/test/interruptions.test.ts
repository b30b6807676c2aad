import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ModelError, textOf } from '@tackle/host'
import { hanging, idle, scriptedChat, spoken, until } from './rig.ts'

const DONE = { text: 'Done.' }
const STOPPED = 'user: <notice>That reply was stopped before its end.</notice>'
const RETRY = { attempt: 1, delayMs: 0, reason: 'cut' }
const repliesOf = ({ agent }) =>
  agent.session.events.flatMap((event) => (event.type === 'assistant' ? [[textOf(event.content), event.stopped]] : []))

/** Streams each text as one try at the request, and then fails. */
const failing =
  (...tries) =>
  ({ onDelta, onRetry }) => {
    for (const text of tries) {
      if (text) onDelta('text', text)
      onRetry(RETRY)
    }
    throw new ModelError('The stream was cut.')
  }

test('after a stop the text stays in the log and in what the model gets, marked', async (t) => {
  const { chat, requests } = await scriptedChat(t, [hanging('Half of an ans'), DONE])
  await chat.enter('go')
  await until(() => requests.length === 1)
  await chat.stop()
  await idle(chat)
  assert.deepEqual(repliesOf(chat), [['Half of an ans', true]])
  await chat.perform('more')
  assert.deepEqual(spoken(requests[1].messages), ['user: go', 'assistant: Half of an ans', `${STOPPED}\nmore`])
})

test('spent retries keep the last text that came, and a retry that succeeds replaces it', async (t) => {
  const recovers = ({ onDelta, onRetry }) => {
    onDelta('text', 'Dropped')
    onRetry(RETRY)
    return DONE
  }
  const { chat, requests } = await scriptedChat(t, [failing('First try', 'Second try', ''), failing(), recovers])
  await assert.rejects(chat.retry(), /no failed or stopped turn/)
  await chat.perform('go')
  assert.deepEqual([repliesOf(chat), chat.status.canRetry], [[['Second try', true]], true])

  await chat.perform('/retry')
  assert.deepEqual(spoken(chat.agent.session.messages), ['user: go', 'assistant: Second try', STOPPED])
  const clicks = await Promise.allSettled([chat.retry(), chat.retry()])
  await idle(chat)
  assert.deepEqual([clicks[1].status, requests[2].messages], ['rejected', requests[0].messages])
  assert.deepEqual(
    [spoken(chat.agent.session.messages), chat.status.canRetry],
    [['user: go', 'assistant: Done.'], false],
  )
})

test('a retry runs no call again, and is not offered for a message that was withheld', async (t) => {
  const append = { calls: [{ name: 'write_file', args: { path: 'a', content: 'a' } }] }
  const withhold = (_agent, content) => assert.notEqual(textOf(content), 'secret')
  const plugins = [{ id: 'withhold', plugin: { apply: (ctx) => void ctx.on('turn/message', withhold) } }]
  const { chat } = await scriptedChat(t, [append, failing(), DONE], { plugins })
  await chat.perform('go')
  assert.equal((await chat.perform('/retry')).turn.text, 'Done.')
  assert.equal(chat.agent.session.events.filter(({ type }) => type === 'call').length, 1)
  assert.deepEqual([(await chat.perform('secret')).turn.outcome, chat.status.canRetry], ['failed', false])
})

test('the queue outlasts a stop and a restart, can be edited, and runs only when asked', async (t) => {
  const { chat: first, requests, restart } = await scriptedChat(t, [hanging(), DONE])
  await first.enter('go')
  await until(() => requests.length === 1)
  await first.enter('one', undefined, [{ name: 'a.txt', bytes: Buffer.from('attached') }])
  for (const text of ['two', 'three']) await first.enter(text)
  await first.editQueued(first.status.queue[2].id, 'three, edited')
  const file = join(first.agent.session.folder(), 'queue.json')
  assert.match(readFileSync(file, 'utf8'), /three, edited/)

  const { chat, resume } = await restart()
  t.after(chat.watch(() => {}))
  const [one, two] = chat.status.queue
  assert.deepEqual(chat.status.queued, ['one', 'two', 'three, edited'])
  assert.deepEqual([one.attachments, one.isParked, chat.status.held], [1, true, false])
  await resume(chat)
  await chat.editQueued(one.id, 'uno')
  await assert.rejects(chat.editQueued(two.id, ' '), /Remove it instead/)
  await chat.removeQueued(two.id)
  await assert.rejects(chat.removeQueued(two.id), /no longer queued/)
  assert.equal(requests.length, 1)

  await chat.sendQueued()
  await idle(chat)
  assert.deepEqual(spoken(requests[1].messages), [
    'user: go\nuno\n<file path="a.txt">\nattached\n</file>\nthree, edited',
  ])
  assert.deepEqual([chat.status.queue, existsSync(file)], [[], false])
})

test('a model chosen mid-turn answers the next message, and the running turn keeps its own', async (t) => {
  const gate = {}
  const held = () => new Promise((resolve) => (gate.open = () => resolve({ calls: [{ name: 'list_files' }] })))
  const { chat, requests } = await scriptedChat(t, [held, DONE, DONE])
  await chat.enter('go')
  await until(() => gate.open)
  await assert.rejects(chat.chooseModel('nobody/model'), /nobody/)
  await chat.chooseModel('scripted/other')
  await chat.enter('next')
  assert.deepEqual([chat.status.model, chat.status.nextModel], ['scripted/script', 'scripted/other'])
  gate.open()
  await idle(chat)
  assert.deepEqual(
    requests.map(({ model }) => model.name),
    ['script', 'script', 'other'],
  )
  assert.deepEqual([chat.status.model, chat.status.nextModel], ['scripted/other', undefined])
})

test('a turn cut by a crash is marked as soon as it is watched, but not one that is running elsewhere', async (t) => {
  const { chat: first, runtime, requests, restart, workspace } = await scriptedChat(t, [hanging()])
  await first.enter('go')
  await until(() => requests.length === 1)
  const log = join(first.agent.session.folder(), 'log.jsonl')
  const cut = readFileSync(log, 'utf8')

  const other = new runtime.constructor({ cwd: workspace.cwd, home: workspace.home })
  other.chats.find(first.id).watch(() => {})
  await other.close()
  assert.equal(readFileSync(log, 'utf8'), cut)

  const { chat } = await restart()
  writeFileSync(log, cut)
  const seen = []
  t.after(chat.watch((event) => seen.push(event)))
  const end = await until(() => seen.find(({ type }) => type === 'turn_end'))
  assert.deepEqual([end.outcome, end.error], ['failed', 'The turn was interrupted.'])
  await until(() => seen.at(-1).canRetry)
  assert.deepEqual([chat.status.held, readFileSync(log, 'utf8').includes('interrupted')], [false, true])
})
