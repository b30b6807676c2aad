import assert from 'node:assert/strict'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { testAgent } from '@tackle/testkit'

const says = (...texts) => texts.map((text) => ({ text }))
const logged = (agent, type) => agent.session.events.filter((event) => event.type === type)

test('a plugin hears of the start, of each message and of the ending, in order', async (t) => {
  const heard = []
  const apply = (ctx) => {
    ctx.on('turn/start', (agent) => void heard.push(`start ${agent.session.turn}`))
    ctx.on('turn/message', (_agent, message) => void heard.push(textOf(message)))
    ctx.on('turn/ending', (_agent, answer) => void heard.push(`ending ${answer}`))
  }
  const agent = await testAgent(t, { plugin: { apply }, steps: says('Done.') })
  agent.queue('early')
  await agent.send('go').result
  assert.deepEqual(heard, ['start 1', 'early', 'go', 'ending Done.'])
})

test('a message that a listener refuses fails the turn and never reaches the model', async (t) => {
  const refuse = (_agent, message) => assert.doesNotMatch(textOf(message), /secret/, 'No secrets.')
  const agent = await testAgent(t, { plugin: { apply: (ctx) => ctx.on('turn/message', refuse) }, steps: says('Hi.') })
  assert.equal((await agent.send('my secret').result).error, 'No secrets.')
  assert.equal((await agent.send('hello').result).text, 'Hi.')
  assert.doesNotMatch(JSON.stringify(agent.session.messages), /secret/)
})

test('a listener makes a turn go on, and the model is told why', async (t) => {
  const apply = (ctx) => ctx.on('turn/ending', (_agent, answer) => (answer === 'Half.' ? 'Finish it.' : undefined))
  const agent = await testAgent(t, { plugin: { apply }, steps: says('Half.', 'Whole.') })
  assert.equal((await agent.send('go').result).text, 'Whole.')
  assert.equal(logged(agent, 'notice').at(-1).text, 'Finish it.')
})

test('a listener that is never content is cut off, with a warning that names it', async (t) => {
  const apply = (ctx) => ctx.on('turn/ending', () => 'More.')
  const agent = await testAgent(t, { plugin: { apply }, steps: Array(20).fill({ text: 'There.' }) })
  const { outcome, steps } = await agent.send('go').result
  assert.deepEqual([outcome, steps], ['done', 9])
  assert.match(logged(agent, 'warning')[0].text, /"plugin" asks for more/)
})

test('after two reloads each way of listening hears an event once', async (t) => {
  const heard = []
  const note = (way) => (event) => event.type === 'turn_end' && heard.push(way)
  const apply = (ctx) => {
    ctx.on('agent/open', (agent) => void agent.session.subscribe(note('subscribed')))
    ctx.on('session/event', (_agent, event) => void note('event')(event))
  }
  const agent = await testAgent(t, { plugin: { apply }, steps: says('Hi.') })
  agent.session.subscribe(note('front end'))
  await agent.harness.reload()
  await agent.harness.reload()
  await agent.send('go').result
  assert.deepEqual(heard.sort(), ['event', 'front end', 'subscribed'])
})

test("a listener's throw is one warning that names its row, and the turn goes on", async (t) => {
  const warnings = []
  const apply = (ctx) => ctx.on('session/event', () => assert.fail('deaf'))
  const onWarning = (text) => warnings.push(text)
  const agent = await testAgent(t, { plugin: { apply }, steps: says('Hi.'), onWarning })
  assert.equal((await agent.send('go').result).text, 'Hi.')
  assert.equal(warnings.length, 1)
  assert.match(warnings[0], /the plugin "plugin".*deaf/)
})

test('a command that returns a prompt starts a turn, and a malformed result names the row', async (t) => {
  const apply = ({ commands }) => {
    commands.register({ name: 'review', description: '', run: (_agent, file) => ({ prompt: `Review ${file}` }) })
    commands.register({ name: 'odd', description: '', run: () => ({ text: 'x' }) })
  }
  const agent = await testAgent(t, { plugin: { inject: ['commands'], apply }, steps: says('Fine.') })
  assert.equal(await agent.runCommand('review', 'a.js'), 'Fine.')
  assert.equal(textOf(logged(agent, 'user')[0].content), 'Review a.js')
  await assert.rejects(agent.runCommand('odd'), /row "plugin".*\{ prompt \}/)
})

test('with no front end, a plugin opens sessions on its own preset and on no other', async (t) => {
  const found = {}
  const plugin = { inject: ['agents'], apply: ({ agents }) => void Object.assign(found, { agents }) }
  const { model } = await testAgent(t, { plugin, steps: says('Alone.') })
  const agent = await found.agents.open({ model: model.label })
  assert.equal((await agent.send('go').result).text, 'Alone.')
  assert.equal(agent.session.header.parentId, undefined)
  assert.equal((await agent.ask({ text: 'May I?' })).choice, 'no')
  await assert.rejects(found.agents.open({ preset: 'standard' }), /its own "preset"/)
})
