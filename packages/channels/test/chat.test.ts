import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { startServe } from '../../tool-cron/test/serve.ts'
import { readContacts } from '../src/contacts.ts'
import { startSlack, startTelegram } from '../stand-ins.ts'
import { until, withDestinations } from './rig.ts'

const [OWNER, MEMBER, STRANGER] = [1, 2, 3]
const touch = (name) => ({ text: 'Working.', calls: [{ name: 'bash', args: { command: `touch ${name}` } }] })
const userTexts = ({ body }) => JSON.stringify(body.messages.filter(({ role }) => role === 'user'))

async function telegramChat(t, steps, { config = {}, more = {}, rows = [] } = {}) {
  const [telegram, model, workspace] = [await startTelegram(t), await startModelServer(t, steps), tempWorkspace(t)]
  const bot = { type: 'telegram', token: '1:a', apiUrl: telegram.url, senders: [OWNER, MEMBER] }
  const destinations = { home: { ...bot, chat: 10 }, work: { ...bot, chat: 20, ...more } }
  const preset = withDestinations(workspace, destinations, { config, rows })
  const serve = () => startServe(t, workspace, model, ['--preset', preset, '--yes'])
  const reply = (index) => until(() => telegram.sent[index]?.text)
  return { telegram, model, workspace, serve, reply }
}

test('only listed senders are heard, and each chat has its own session and agent', async (t) => {
  const rows = [{ id: 'policy', config: { agents: { list: [{ id: 'support', tools: { profile: 'messaging' } }] } } }]
  const steps = [{ text: 'one' }, { text: 'two' }, { text: 'three' }]
  const { telegram, model, workspace, serve, reply } = await telegramChat(t, steps, {
    more: { agent: 'support' },
    rows,
  })
  const server = await serve()
  telegram.say(10, STRANGER, 'intruding')
  telegram.say(30, OWNER, 'elsewhere')
  telegram.say(10, OWNER, 'first')
  await reply(0)
  telegram.say(20, MEMBER, 'second')
  await reply(1)
  telegram.say(10, MEMBER, 'third')
  await reply(2)

  assert.deepEqual(
    telegram.sent.map(({ chat, text }) => `${chat} ${text}`),
    ['10 one', '20 two', '10 three'],
  )
  assert.doesNotMatch(JSON.stringify(model.requests), /intruding|elsewhere/)
  assert.doesNotMatch(userTexts(model.requests[1]), /first/)
  assert.match(userTexts(model.requests[2]), /first.*third/)
  assert.ok(!model.requests[1].body.tools.some((tool) => tool.function.name === 'bash'))
  assert.match(server.output.stderr, /Ignored the sender "3" in the chat "10"/)
  assert.ok(readContacts(workspace).every(({ lastGoodAt }) => lastGoodAt))
})

test('an approval is for the owner alone, even on a server with --yes', async (t) => {
  const { telegram, workspace, serve, reply } = await telegramChat(t, [touch('made'), { text: 'Made it.' }])
  await serve()
  telegram.say(10, MEMBER, 'make it')
  const [, code] = /touch made.*"yes (\d{4})"/s.exec(await reply(0))
  telegram.say(10, MEMBER, `yes ${code}`)
  assert.match(await reply(1), /Only the chat's owner/)
  telegram.say(10, OWNER, 'Yes')
  assert.match(await reply(2), new RegExp(`^Reply "yes ${code}"`))
  assert.ok(!existsSync(workspace.path('made')))
  telegram.say(10, OWNER, `是，${code}。`)
  assert.equal(await reply(3), 'Made it.')
  assert.ok(existsSync(workspace.path('made')))
})

test('an approval times out as no', async (t) => {
  const config = { approvalTimeoutMs: 1 }
  const { telegram, model, workspace, serve, reply } = await telegramChat(t, [touch('made'), { text: 'No.' }], {
    config,
  })
  await serve()
  telegram.say(10, OWNER, 'make it')
  assert.equal(await reply(1), 'No.')
  assert.match(model.requests[1].body.messages.at(-1).content, /did not answer in time/)
  assert.ok(!existsSync(workspace.path('made')))
})

test('a kill neither loses nor repeats a message', async (t) => {
  const steps = [() => new Promise(() => {}), { text: 'two' }, { text: 'three' }, { text: 'four' }]
  const { telegram, model, serve, reply } = await telegramChat(t, steps)
  const server = await serve()
  telegram.say(10, OWNER, 'first')
  telegram.say(10, OWNER, 'second')
  await until(() => model.requests.length === 1 && telegram.received.some(({ body }) => body.offset === 3))
  await server.kill()
  telegram.say(10, OWNER, 'third')
  await serve()

  assert.match(await reply(0), /server stopped while/)
  assert.deepEqual([await reply(1), await reply(2)], ['two', 'three'])
  assert.deepEqual(userTexts(model.requests[2]).match(/first|second|third/g), ['first', 'second', 'third'])
  telegram.say(10, OWNER, '/new')
  telegram.say(10, OWNER, 'fourth')
  assert.equal(await reply(4), 'four')
  assert.doesNotMatch(userTexts(model.requests[3]), /third/)
})

test('Slack gets each envelope acknowledged, one answer to a repeated event, and a reconnect on request', async (t) => {
  const [slack, workspace] = [await startSlack(t), tempWorkspace(t)]
  const model = await startModelServer(t, [{ text: 'one' }, { text: 'two' }])
  const team = { type: 'slack', token: 'xoxb-1', appToken: 'xapp-1', apiUrl: slack.url, chat: 'C1', senders: ['U1'] }
  await startServe(t, workspace, model, ['--preset', withDestinations(workspace, { team })])
  const posted = () =>
    slack.received.filter(({ url }) => url.pathname === '/chat.postMessage').map(({ body }) => body.text)
  const [first] = await until(() => slack.sockets.clients.size > 0 && [...slack.sockets.clients])

  const message = { channel: 'C1', user: 'U1', ts: '1.0', text: '<@U0> is 1 &lt; 2?' }
  slack.say('a', message)
  slack.say('b', message)
  slack.say('c', { ...message, ts: '2.0', bot_id: 'B1' })
  slack.say('d', { ...message, ts: '3.0', user: 'U9' })
  await until(() => slack.acknowledged.length === 4 && posted().length === 1)
  slack.push({ type: 'disconnect' })
  await until(() => slack.sockets.clients.size > 0 && !slack.sockets.clients.has(first))
  slack.say('e', { ...message, ts: '4.0', text: 'again' })
  await until(() => posted().length === 2)

  assert.deepEqual(posted(), ['one', 'two'])
  assert.deepEqual(userTexts(model.requests[1]).match(/is 1 < 2|again/g), ['is 1 < 2', 'again'])
})
