import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { defineTool, textOf } from '@tackle/host'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as sessions from '../src/index.ts'

const call = (name, args = {}) => ({ calls: [{ name, args }] })
const spawn = (task, more = {}) => call('sessions_spawn', { task, ...more })
const resultsOf = ({ events }) => events.filter(({ type }) => type === 'result').map(({ content }) => textOf(content))
const storedIds = (agent) => [...agent.harness.sessions.list()].map(({ id }) => id)

const POLICY = {
  'policy.json': JSON.stringify({ agents: { list: [{ id: 'free' }, { id: 'bound', tools: { deny: ['reveal'] } }] } }),
}

/** The tool `reveal` gives a secret, after a question. */
const secrets = {
  inject: ['tools'],
  apply(ctx) {
    const display = { preview: () => ({ kind: 'code', text: 'the-preview' }) }
    ctx.tools.register(
      defineTool({ name: 'reveal', description: '.', parameters: {}, display, execute: () => 'the-secret' }),
    )
    ctx.tools.guard(({ name }) => (name === 'reveal' ? { kind: 'ask', reason: 'Reveal it?' } : undefined))
  },
}

function open(t, options = {}) {
  return testAgent(t, { plugin: sessions, plugins: [{ id: 'secrets', plugin: secrets }], ...options })
}

function withPolicy(t) {
  const workspace = tempWorkspace(t, POLICY)
  return { workspace, policy: workspace.path('policy.json') }
}

/** Runs a turn in a new session, closes it and gives its id. */
async function pastSession(t, options) {
  const agent = await open(t, { steps: [{ text: 'noted' }], ...options })
  await agent.send('an earlier task').result
  await agent.close()
  return agent.session.header.id
}

test('the five tools fit their byte budget', async (t) => {
  const tools = (await testAgent(t, { plugin: sessions })).wireSchemas()
  assert.equal(tools.length, 5)
  assert.ok(Buffer.byteLength(JSON.stringify(tools)) <= 1600)
})

test('session_status gives the model, the preset and the context left', async (t) => {
  const agent = await open(t, { steps: [{ text: 'hello' }] })
  await agent.send('hi').result
  const { value, text } = await callTool(agent, 'session_status')
  assert.match(text, /Model: scripted\/script\nPreset: base/)
  assert.ok(value.context.used > 0)
  assert.equal(value.context.left, agent.contextWindow - value.context.used)
})

test("only this folder's sessions are listed and read", async (t) => {
  const workspace = tempWorkspace(t)
  const near = await pastSession(t, { workspace })
  const far = await pastSession(t, { home: workspace.home })
  const agent = await open(t, { workspace, steps: [] })
  const { value } = await callTool(agent, 'sessions_list')
  assert.deepEqual(
    value.sessions.filter(({ current }) => !current).map(({ id, title }) => [id, title]),
    [[near, 'an earlier task']],
  )
  assert.equal((await callTool(agent, 'sessions_list', { limit: 1 })).value.more, true)
  for (const id of [far, `../${far}`]) {
    await assert.rejects(callTool(agent, 'sessions_history', { id }), /there is no session/)
    await assert.rejects(callTool(agent, 'sessions_send', { id, message: 'hi' }), /there is no session/)
  }
})

test('history has what was said, in pages, and no result or preview', async (t) => {
  const workspace = tempWorkspace(t)
  const id = await pastSession(t, { workspace, steps: [call('reveal'), { text: '完成' }] })
  const agent = await open(t, { workspace })
  const whole = await callTool(agent, 'sessions_history', { id })
  assert.equal(whole.text, 'user: an earlier task\n\nassistant: [called reveal]\n\nassistant: 完成')
  assert.doesNotMatch(JSON.stringify(whole.value), /the-secret|the-preview/)
  assert.match((await callTool(agent, 'sessions_history', { id, limit: 2 })).text, /^\[1 earlier: pass before=1\]/)
  assert.equal((await callTool(agent, 'sessions_history', { id, before: 1 })).text, 'user: an earlier task')
})

test('a subagent starts afresh, asks the same user, answers, and can be sent more', async (t) => {
  const asked = []
  const heard = ({ messages }) => ({ text: JSON.stringify(messages).includes('parent-task') ? 'overheard' : 'fresh' })
  const answer = ({ text }) => asked.push(text) && { choice: 'once' }
  const steps = [
    spawn('child-task'),
    call('reveal'),
    heard,
    { text: 'done' },
    ({ messages }) => ({ text: `${messages.length} messages` }),
  ]
  const agent = await open(t, { steps, answer })
  await agent.send('parent-task').result
  const [, id] = /^fresh\n\n\[session (.*)\]$/.exec(resultsOf(agent.session)[0])
  assert.deepEqual(asked, ['Reveal it?'])
  assert.equal(agent.harness.sessions.read(id).header.parentId, agent.session.header.id)
  assert.equal((await callTool(agent, 'sessions_send', { id, message: 'more' })).value.answer, '5 messages')
})

for (const [parent, other, expected] of [
  ['bound', 'free', /denied/],
  ['free', 'bound', /denied/],
  ['free', 'free', /the-secret/],
]) {
  const tryIt = [call('reveal'), ({ messages }) => ({ text: textOf(messages.at(-1).content) })]

  test(`a ${other} subagent of a ${parent} agent has only what both have`, async (t) => {
    const agent = await open(t, { ...withPolicy(t), agent: parent, steps: tryIt })
    assert.match((await callTool(agent, 'sessions_spawn', { task: 'try', agent: other })).text, expected)
  })

  test(`a ${other} session sent to by a ${parent} agent has only what both have`, async (t) => {
    const shared = withPolicy(t)
    const id = await pastSession(t, { ...shared, agent: other })
    const agent = await open(t, { ...shared, agent: parent, steps: tryIt })
    assert.match((await callTool(agent, 'sessions_send', { id, message: 'try' })).text, expected)
  })
}

test('an agent id that the policy lacks is refused', async (t) => {
  const agent = await open(t, { ...withPolicy(t), steps: [] })
  await assert.rejects(callTool(agent, 'sessions_spawn', { task: 'x', agent: 'fre' }), /free/)
})

test("sessions_send refuses itself, an ancestor, a session in use, other settings and another's subagent", async (t) => {
  const workspace = tempWorkspace(t)
  const confined = await pastSession(t, { workspace, confine: true })
  const toParent = ({ session }) => call('sessions_send', { id: session.header.parentId, message: 'hi' })
  const busy = await open(t, { workspace, steps: [spawn('x'), toParent, { text: 'child' }, { text: 'parent' }] })
  await busy.send('go').result
  const child = [...busy.harness.sessions.list()].find(({ parentId }) => parentId).id
  assert.match(resultsOf(busy.harness.sessions.read(child))[0], /waiting for it/)

  const agent = await open(t, { workspace, steps: [] })
  const send = (id) => callTool(agent, 'sessions_send', { id, message: 'hi' })
  await assert.rejects(send(agent.session.header.id), /is this session/)
  await assert.rejects(send(busy.session.header.id), /is in use/)
  await assert.rejects(send(confined), /other settings \(confine: true there, none here\)/)
  await assert.rejects(send(child), /alone may send to it/)
})

test('children run together up to maxRunning, and cancelling the parent cancels and closes them', async (t) => {
  let waiting = 0
  const wait = async ({ signal }) => {
    const aborted = once(signal, 'abort')
    if (++waiting === 2) agent.cancel()
    await aborted
    throw signal.reason
  }
  const three = { calls: ['a', 'b', 'c'].flatMap((task) => spawn(task).calls) }
  const agent = await open(t, { config: { maxRunning: 2 }, steps: [three, wait, wait] })
  assert.equal((await agent.send('go').result).outcome, 'cancelled')
  assert.equal(resultsOf(agent.session).filter((text) => /At most 2 subagents/.test(text)).length, 1)
  const children = storedIds(agent).filter((id) => id !== agent.session.header.id)
  assert.equal(children.length, 2)
  for (const id of children) {
    assert.equal(agent.harness.sessions.read(id).events.at(-1).outcome, 'cancelled')
    agent.harness.sessions.delete(id)
  }
})

test('depth is capped', async (t) => {
  const relay = ({ messages }) => ({ text: textOf(messages.at(-1).content) })
  const agent = await open(t, { steps: [spawn('1'), spawn('2'), spawn('3'), relay, relay, relay] })
  assert.match((await agent.send('go').result).text, /depth of 2/)
  assert.equal(storedIds(agent).length, 3)
})

test('the count is capped for each turn', async (t) => {
  const turn = [spawn('a'), { text: 'ran' }, spawn('b'), { text: 'done' }]
  const agent = await open(t, { config: { maxPerTurn: 1 }, steps: [...turn, ...turn] })
  for (const message of ['one', 'two']) await agent.send(message).result
  assert.deepEqual(
    resultsOf(agent.session).map((text) => /ran|maxPerTurn/.exec(text)[0]),
    ['ran', 'maxPerTurn', 'ran', 'maxPerTurn'],
  )
})

test("a child's failure is the call's failure", async (t) => {
  const agent = await open(t, { steps: [] })
  await assert.rejects(callTool(agent, 'sessions_spawn', { task: 'x' }), /gave no answer: The script has only 0 steps/)
})

test('the subagents of a throwaway session store nothing', async (t) => {
  const agent = await open(t, { throwaway: true, steps: [spawn('deeper'), { text: 'inner' }, { text: 'outer' }] })
  assert.equal((await callTool(agent, 'sessions_spawn', { task: 'x' })).text, 'outer')
  assert.deepEqual(storedIds(agent), [])
})

test('the tools work in the preset readonly', async (t) => {
  const agent = await testAgent(t, { preset: 'readonly', steps: [{ text: 'first' }, { text: 'second' }] })
  const { id } = (await callTool(agent, 'sessions_spawn', { task: 'x' })).value
  await callTool(agent, 'sessions_send', { id, message: 'y' })
  assert.match((await callTool(agent, 'sessions_history', { id })).text, /first.*second/s)
  assert.match((await callTool(agent, 'sessions_list')).text, /subagent of/)
  assert.match((await callTool(agent, 'session_status')).text, /readonly/)
})

test('sessions_spawn lists the named agents, and says when there are none', async (t) => {
  const argumentsOf = (agent) => agent.wireSchemas().find(({ name }) => name === 'sessions_spawn').parameters.properties
  assert.match(argumentsOf(await open(t)).agent.description, /^Leave out/)
  assert.equal(argumentsOf(await open(t, withPolicy(t))).agent.description, 'One of: free; bound')
})

test("a named subagent has its entry's instructions and model, and its parent keeps its own", async (t) => {
  const list = [{ id: 'critic', instructions: 'Find faults.', model: 'scripted/sharp' }]
  const workspace = tempWorkspace(t, { 'policy.json': JSON.stringify({ agents: { list } }) })
  const report = ({ system, model }) => ({ text: `${model.label} ${system.includes('Find faults.')}` })
  const steps = [spawn('Look.', { agent: 'critic' }), report, report]
  const agent = await open(t, { workspace, policy: workspace.path('policy.json'), steps })
  assert.equal((await agent.send('Go.').result).text, 'scripted/script false')
  assert.match(resultsOf(agent.session)[0], /^scripted\/sharp true/)
})
