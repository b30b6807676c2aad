import assert from 'node:assert/strict'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { startRuntime, until } from './rig.ts'

const TOUCH = { calls: [{ name: 'bash', args: { command: 'touch made' } }] }
const DONE = { text: 'Done.' }
const messagesOf = ({ session }) =>
  session.events.flatMap((event) => (event.type === 'user' ? textOf(event.content) : []))
const toolsOf = (agent) => agent.permittedTools().map(({ name }) => name)

/** Opens a chat whose preset has a plugin that hands over its `ctx.agents`. */
async function open(t, steps, { workspace = tempWorkspace(t), ...options } = {}) {
  const model = await startModelServer(t, steps)
  const found = {}
  const plugins = [
    { id: 'probe', plugin: { inject: ['agents'], apply: ({ agents }) => void Object.assign(found, { agents }) } },
  ]
  const launch = { preset: 'minimal', model: 'openai-compatible/m', baseUrl: model.url, plugins, ...options }
  const runtime = startRuntime(t, workspace, launch)
  return { runtime, chat: await runtime.chats.openLaunched(), agents: found.agents, workspace }
}

test('a message joins the running turn, unless a command is queued before it', async (t) => {
  const { chat } = await open(t, [TOUCH, DONE, DONE], { answer: undefined })
  await chat.enter('first')
  const questionId = await until(() => chat.status.questionId)
  for (const input of ['joins', '/model openai-compatible/other', 'after']) assert.equal(await chat.enter(input), true)
  assert.equal(await chat.enter('/help'), false)
  assert.deepEqual(chat.status.queued, ['joins', '/model openai-compatible/other', 'after'])
  chat.questions.answer(questionId, { choice: 'once' })
  await chat.idle()
  assert.deepEqual([messagesOf(chat.agent), chat.agent.session.turn], [['first', 'joins', 'after'], 2])
  assert.deepEqual([chat.status.queued, chat.status.model], [[], 'openai-compatible/other'])
})

test('what a stop leaves in the queue waits through a command, and goes with the next message', async (t) => {
  const { chat } = await open(t, [TOUCH, DONE], { answer: undefined })
  await chat.enter('first')
  await until(() => chat.questions.waiting)
  await chat.enter('kept')
  await chat.stop()
  await chat.idle()
  await chat.perform('/effort low')
  assert.deepEqual(chat.status.queued, ['kept'])
  await chat.enter('next')
  await chat.idle()
  assert.deepEqual([messagesOf(chat.agent), chat.agent.session.turn], [['first', 'kept', 'next'], 2])
})

test('/preset moves one chat and keeps its shell, while another on the same load stays', async (t) => {
  const { runtime, chat } = await open(t, [], { plugins: undefined })
  const other = await runtime.chats.open()
  assert.equal(other.agent.harness, chat.agent.harness)
  await chat.agent.call('bash', { command: 'KEPT=oats' })
  assert.match((await chat.perform('/preset standard')).output.text, /\+ apply_patch/)
  assert.ok(!toolsOf(other.agent).includes('apply_patch'))
  await other.close()
  assert.match(textOf((await chat.agent.call('bash', { command: 'echo "[$KEPT]"' })).content), /\[oats\]/)
})

test("a plugin's session is watched like a chat, takes no input, and gets neither --yes nor --allow", async (t) => {
  const { runtime, agents } = await open(t, [TOUCH, DONE, DONE], { allow: ['touch *'] })
  const agent = await agents.open()
  const { id } = agent.session.header
  const heard = []
  runtime.chats.find(id).watch((event) => heard.push(event))
  await agent.send('On my own.').result
  assert.equal(heard.find(({ type }) => type === 'result').error.code, 'not_approved')
  assert.ok(heard.some(({ state }) => state === 'running'))
  await assert.rejects(runtime.chats.find(id).enter('Me too.'), /A plugin has this session open/)
  await agent.close()
  assert.equal((await runtime.chats.find(id).perform('Now me.')).turn.text, 'Done.')
})

test("a plugin's session has the settings that it asks for, and both access rules hold for it", async (t) => {
  const policy = 'agents: { list: [{ id: clerk, tools: { deny: [grep] } }] }\n'
  const workspace = tempWorkspace(t, { 'policy.yml': policy })
  const { agents } = await open(t, [DONE], { workspace, confine: true })
  const settings = { preset: 'readonly', policy: workspace.path('policy.yml'), agent: 'clerk' }
  const clerk = await agents.open({ ...settings, confine: false })
  assert.deepEqual(clerk.harness.settings, { ...settings, confine: true })
  assert.ok(!toolsOf(clerk).includes('grep'))
  await clerk.send('Hello.').result
  await clerk.close()

  const resume = clerk.session.header.id
  await assert.rejects(agents.open({ resume }), /ran with .*readonly/)
  await assert.rejects(agents.open({ ...settings, agent: 'other', resume }), /--agent clerk/)
  await (await agents.open({ ...settings, resume })).close()
  workspace.write({ 'policy.yml': 'tools: {}\n' })
  await assert.rejects(agents.open(settings), /Changed since it was loaded/)
})

test('a backlog that is read late ends where the live events begin, in an open session and a stored one', async (t) => {
  const { runtime, chat } = await open(t, [DONE, DONE, DONE], { plugins: undefined })
  await chat.perform('first')
  const watchers = []
  for (const isStored of [false, true]) {
    if (isStored) await chat.release()
    const watcher = { live: [] }
    const stop = chat.watch(
      (event) => watcher.live.push(event),
      2,
      (backlog) => Object.assign(watcher, { backlog }),
    )
    t.after(stop)
    watchers.push(watcher)
    await chat.perform('more')
  }
  const logged = runtime.agents.store.read(chat.id).events.map(({ seq }) => seq)
  for (const { backlog, live } of watchers) {
    assert.deepEqual(
      [...backlog, ...live].flatMap(({ seq }) => seq ?? []),
      logged.slice(2),
    )
  }
})
