import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ConfigError, ModelError, textOf } from '@tackle/host'
import { testAgent } from '@tackle/testkit'
import { agentWith, calls, eventsOf, gate, isPaired, tool, untilAborted } from './fixtures.ts'

/** An agent whose model gives `replies` as an adapter would, with nothing tidied. */
function rawAgent(t, tools, replies, options = {}) {
  const providers = [{ name: 'raw', api: 'raw', keyOptional: true, baseUrl: 'raw:' }]
  const request = async () => ({ stopReason: 'stop', ...replies.shift() })
  const more = (ctx) => ctx.models.register({ api: 'raw', providers, request })
  return agentWith(t, tools, { more, model: 'raw/model', ...options })
}

const call = (id, args = '{}') => ({ type: 'tool_call', id, name: 'x', arguments: args })
const answer = { content: [{ type: 'text', text: 'done' }] }

test('a program sends a message and iterates over the events of its turn', async (t) => {
  const agent = await agentWith(t, [tool('x')], { steps: [calls('x'), { text: 'All done.' }] })
  const turn = agent.send('go')
  const types = []
  for await (const event of turn) types.push(event.type)
  const step = ['step_start', 'assistant', 'call', 'result', 'step_start', 'delta', 'assistant']
  assert.deepEqual(types, ['settings', 'turn_start', 'notice', 'user', 'context', ...step, 'turn_end'])
  assert.equal((await turn.result).text, 'All done.')
  assert.equal(agent.busy, false)

  const late = []
  for await (const event of turn) late.push(event)
  assert.deepEqual(late, agent.session.events)
})

test('the prompt follows the permitted tools, and is built once', async (t) => {
  let builds = 0
  const more = (ctx) => {
    ctx.tools.filter(({ name }) => (name === 'hidden' ? 'no' : undefined))
    ctx.prompt.section((_agent, tools) => `Build ${++builds} knows ${[...tools]}.`)
  }
  const tools = [tool('x', { description: (names) => `Beside ${[...names]}.` }), tool('hidden')]
  const requests = []
  const record = (reply) => (request) => requests.push(request) && reply
  const agent = await agentWith(t, tools, {
    more,
    steps: [record(calls('x')), record({ text: 'a' }), record({ text: 'b' })],
  })
  await agent.send('one').result
  await agent.send('two').result
  for (const { system, tools } of requests) {
    assert.match(system, /Build 1 knows x\.$/)
    assert.equal(tools, requests[0].tools)
  }
  assert.equal(requests[0].tools[0].description, 'Beside x.')
})

test('calls with a missing or repeated id get ids of their own', async (t) => {
  const agent = await rawAgent(
    t,
    [tool('x')],
    [{ content: [call(''), call('a'), call('a')] }, { content: [call('a')] }, answer],
  )
  await agent.send('go').result
  assert.equal(new Set(eventsOf(agent, 'result').map(({ id }) => id)).size, 4)
  assert.ok(isPaired(agent.session.messages))
})

test('arguments that were cut off are never run, and the history keeps valid JSON', async (t) => {
  let runs = 0
  const replies = [{ content: [call('a', '{"te')] }, { content: [call('b', '')], stopReason: 'length' }, answer]
  const agent = await rawAgent(t, [tool('x', { execute: () => ++runs })], replies)
  await agent.send('go').result
  assert.equal(runs, 0)
  assert.deepEqual(
    eventsOf(agent, 'assistant').flatMap(({ content }) => content[0].arguments ?? []),
    ['{}', '{}'],
  )
})

test('a pause goes on, a refusal fails the turn, and usage adds up', async (t) => {
  const usage = { input: 10, output: 2, cached: 4 }
  const replies = [
    { ...answer, stopReason: 'pause', usage },
    { ...answer, stopReason: 'refusal', usage },
  ]
  const result = await (await rawAgent(t, [], replies)).send('go').result
  assert.deepEqual([result.outcome, result.usage], ['failed', { input: 20, output: 4, cached: 8 }])
})

test("a turn's usage has that of its subagents and of requests made aside", async (t) => {
  const usage = { input: 10, output: 1, cached: 0 }
  async function execute(_args, { agent, signal }) {
    await agent.complete({ system: '', messages: [], signal })
    return (await (await agent.harness.openSession({ parent: agent })).send('task').result).text
  }
  const replies = [{ content: [call('a')] }, answer, answer, answer].map((reply) => ({ ...reply, usage }))
  const result = await (await rawAgent(t, [tool('x', { execute })], replies)).send('go').result
  assert.deepEqual(result.usage, { input: 40, output: 4, cached: 0 })
})

test('half a surrogate pair never reaches a request', async (t) => {
  const agent = await agentWith(t, [tool('x', { execute: () => 'a\ud83d' })], {
    steps: [calls('x'), { text: '\udc0e' }],
  })
  await agent.send('\ud83d!').result
  assert.ok(agent.session.messages.every(({ content }) => textOf(content).isWellFormed()))
})

test('the turn ends at the step limit with every call answered', async (t) => {
  const agent = await agentWith(t, [tool('x')], { steps: Array(5).fill(calls('x')), maxSteps: 2 })
  const { outcome, error, steps } = await agent.send('go').result
  assert.deepEqual([outcome, steps], ['failed', 2])
  assert.match(error, /limit of 2 step/)
  assert.ok(isPaired(agent.session.messages))
})

test('a cancel stops the running tool, skips the rest, and leaves a history that goes on', async (t) => {
  const started = gate()
  const slow = tool('slow', { execute: (_args, { signal }) => started.open() || untilAborted(signal).then(() => '') })
  const agent = await agentWith(t, [slow, tool('x')], { steps: [calls('slow', 'x'), { text: 'back' }] })
  const turn = agent.send('go')
  await started.opened
  assert.throws(() => agent.send('again'), /busy/)
  agent.cancel()
  assert.equal((await turn.result).outcome, 'cancelled')
  assert.deepEqual(
    eventsOf(agent, 'result').map(({ error }) => error.code),
    ['cancelled', 'cancelled'],
  )
  assert.equal((await agent.send('again').result).text, 'back')
  assert.ok(isPaired(agent.session.messages))
})

test('a cancel ends a question that nobody has answered', async (t) => {
  const asked = gate()
  const more = (ctx) => ctx.tools.guard(() => ({ kind: 'ask', reason: 'Sure?' }))
  const answer = () => asked.open() || new Promise(() => {})
  const agent = await agentWith(t, [tool('x')], { more, answer, steps: [calls('x')] })
  const turn = agent.send('go')
  await asked.opened
  agent.cancel()
  assert.equal((await turn.result).outcome, 'cancelled')
  assert.equal(eventsOf(agent, 'answer').length, 1)
})

test('a notice and a queued message wait until the results are in', async (t) => {
  const execute = (_args, { agent }) => {
    agent.inject('Mind the gap.')
    agent.queue('And this too.')
    return 'ran'
  }
  const agent = await agentWith(t, [tool('x', { execute })], { steps: [calls('x'), { text: 'done' }] })
  await agent.send('go').result
  const { messages } = agent.session
  assert.ok(isPaired(messages))
  assert.equal(textOf(messages[3].content), '<notice>Mind the gap.</notice>\nAnd this too.')
})

test('a plugin can stop the run', async (t) => {
  const agent = await agentWith(t, [tool('x', { execute: (_args, exec) => exec.agent.stop('Enough.') })], {
    steps: [calls('x')],
  })
  const { outcome, error } = await agent.send('go').result
  assert.deepEqual([outcome, error], ['failed', 'Enough.'])
})

test('a request hook can mend the history after an error and have the request made again', async (t) => {
  const overflow = () => Promise.reject(new ModelError('too long', { overflow: true, contextWindow: 4096 }))
  const more = (ctx) =>
    ctx.on('request/error', async (agent) => {
      agent.replaceHistory([{ role: 'user', content: [{ type: 'text', text: 'short' }] }], 'overflow')
      return true
    })
  const agent = await agentWith(t, [], {
    more,
    steps: [overflow, ({ messages }) => ({ text: textOf(messages[0].content) })],
  })
  assert.equal((await agent.send('long').result).text, 'short')
  assert.equal(agent.contextWindow, 4096)
})

test('a model switch is logged as a reset, and filters are asked again', async (t) => {
  const more = (ctx) => ctx.tools.filter((_tool, agent) => (agent.model.name === 'small' ? 'too small' : undefined))
  const agent = await agentWith(t, [tool('x')], { more, steps: [{ text: 'a' }, { text: 'b' }] })
  await agent.send('one').result
  agent.setModel('scripted/small')
  await agent.send('two').result
  assert.deepEqual(
    eventsOf(agent, 'context').map(({ reason, tools }) => [reason, tools.length]),
    [
      ['start', 1],
      ['model', 0],
    ],
  )
})

test('sending to an unknown provider throws before anything is stored', async (t) => {
  const agent = await testAgent(t, { model: 'nobody/model' })
  assert.throws(() => agent.send('go'), ConfigError)
  assert.deepEqual([...agent.harness.sessions.list()], [])
})

test('session state is made once, and disposed with the session', async (t) => {
  const disposed = []
  const agent = await testAgent(t)
  const state = () =>
    agent.session.state(
      'test',
      () => ({}),
      async (value) => disposed.push(value),
    )
  const first = state()
  assert.equal(state(), first)
  await agent.close()
  assert.deepEqual(disposed, [first])
})

test("a plugin's slash command runs with the agent", async (t) => {
  const more = (ctx) =>
    ctx.commands.register({ name: 'greet', description: 'Greets.', run: (_agent, who) => `hello ${who}` })
  const agent = await agentWith(t, [], { more })
  assert.equal(await agent.runCommand('greet', 'you'), 'hello you')
  await assert.rejects(agent.runCommand('gret'), /Did you mean "greet"/)
})
