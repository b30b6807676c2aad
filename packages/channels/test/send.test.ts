import assert from 'node:assert/strict'
import { createHmac } from 'node:crypto'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import fc from 'fast-check'
import { Webhook } from 'standardwebhooks'
import * as z from 'zod'
import { tackle } from '../../cli/test/command.ts'
import { readContacts } from '../src/contacts.ts'
import { Pace } from '../src/pace.ts'
import { splitText } from '../src/split.ts'
import { BUILT_IN_TYPES } from '../src/types/index.ts'
import { startService, startSlack, startTelegram } from '../stand-ins.ts'
import { openAssistant } from './rig.ts'

const FILES = { '报告.csv': 'a,1\r\n' }

async function sendTo(t, destination, args, answer = undefined) {
  const service = await startService(t, answer)
  const agent = await openAssistant(t, { ops: { url: `${service.url}/send?key=k`, ...destination } }, { files: FILES })
  return { result: await agent.call('message', args), received: service.received }
}

const formIn = ({ raw, headers }) =>
  new Response(raw, { headers: { 'content-type': headers['content-type'] } }).formData()

test("a webhook's signature passes the Standard Webhooks library", async (t) => {
  const secret = `whsec_${Buffer.from('a secret of some length').toString('base64')}`
  const { received } = await sendTo(t, { type: 'webhook', secret }, { text: '磁盘', files: ['报告.csv'] })
  assert.deepEqual(new Webhook(secret).verify(received[0].raw, received[0].headers), {
    text: '磁盘',
    files: [{ name: '报告.csv', base64: btoa('a,1\r\n') }],
  })
})

test('Feishu and DingTalk are each signed their own way', async (t) => {
  const [{ body }] = (await sendTo(t, { type: 'feishu', secret: 'SEC1' }, { text: 'x' })).received
  assert.match(body.timestamp, /^\d{10}$/)
  assert.equal(body.sign, createHmac('sha256', `${body.timestamp}\nSEC1`).update('').digest('base64'))

  const [{ url }] = (await sendTo(t, { type: 'dingtalk', secret: 'SEC1' }, { text: 'x' })).received
  const { key, timestamp, sign } = Object.fromEntries(url.searchParams)
  assert.match(`${key} ${timestamp}`, /^k \d{13}$/)
  assert.equal(sign, createHmac('sha256', 'SEC1').update(`${timestamp}\nSEC1`).digest('base64'))
})

test("the model's text mentions nobody", async (t) => {
  const text = '<!channel> @everyone <at user_id="all">x</at> <@all>'
  const bodyFor = async (type) => (await sendTo(t, { type }, { text })).received[0].body
  assert.doesNotMatch((await bodyFor('slack')).text, /[<>]/)
  assert.deepEqual((await bodyFor('discord')).allowed_mentions, { parse: [] })
  assert.doesNotMatch((await bodyFor('feishu')).content.text, /<at/)
  assert.doesNotMatch((await bodyFor('wecom')).text.content, /<@/)
  assert.deepEqual((await bodyFor('dingtalk')).at, { isAtAll: false })
})

test('an error inside a 200 is an error, with its reason', async (t) => {
  const answers = {
    feishu: { code: 19021, msg: 'the reason' },
    dingtalk: { errcode: 130101, errmsg: 'the reason' },
    wecom: { errcode: 93000, errmsg: 'the reason' },
    slack: { ok: false, error: 'the reason' },
  }
  for (const [type, body] of Object.entries(answers)) {
    assert.match((await sendTo(t, { type }, { text: 'x' }, () => ({ body }))).result.error.message, /the reason/)
  }
})

test('a 429 is waited out, and any other fault is not sent again', async (t) => {
  const answers = [{ status: 429, body: { retry_after: 0.01 } }, {}]
  const limited = await sendTo(t, { type: 'discord' }, { text: 'x' }, () => answers.shift())
  assert.deepEqual([limited.result.ok, limited.received.length], [true, 2])
  const long = await sendTo(t, { type: 'slack' }, { text: 'x' }, () => ({
    status: 429,
    headers: { 'retry-after': '900' },
  }))
  assert.match(long.result.error.message, /Try again in 900 s/)
  const gone = await sendTo(t, { type: 'webhook' }, { text: 'x' }, () => ({ status: 410 }))
  assert.match(gone.result.error.message, /gone for good/)
  assert.equal(gone.received.length, 1)
})

test('pieces fit their limit, split no character and lose no text', () => {
  const unit = fc.constantFrom('a', '盘', '😀', '👨‍👩‍👧', '&', '<@', '<at', '\n', 'é')
  const cases = [
    fc.array(unit, { minLength: 1, size: 'large' }),
    fc.constantFrom(...BUILT_IN_TYPES.filter(({ limit }) => limit)),
  ]
  const holds = (units, type) => {
    const text = units.join('')
    const limit = { ...type.limit, size: 40 }
    const pieces = splitText(text, { ...type, limit })
    for (const piece of pieces) {
      assert.ok(piece.isWellFormed() && (limit.unit === 'bytes' ? Buffer.byteLength(piece) : piece.length) <= 40)
    }
    const bare = (escaped) => escaped.replace(/[\n\u200b]/g, '')
    assert.equal(bare(pieces.join('')), bare(type.escape?.(text) ?? text))
    assert.equal(pieces.filter((piece) => /^\u200d|\u200d$/.test(piece)).length, 0)
  }
  fc.assert(fc.property(...cases, holds), { seed: 20, numRuns: 200 })
})

test('a text of too many pieces is refused before any is sent', async (t) => {
  const { result, received } = await sendTo(t, { type: 'wecom' }, { text: '盘'.repeat(10_000) })
  assert.match(result.error.message, /15 messages.*Nothing was sent/)
  assert.equal(received.length, 0)
})

test('no stretch of time holds more requests than the rate', async () => {
  const pace = new Pace([{ count: 2, perMs: 40 }])
  const times = []
  const send = () =>
    pace.inTurn(() => pace.paced(async () => times.push(performance.now()), new AbortController().signal))
  await Promise.all(Array.from({ length: 6 }, send))
  for (let index = 2; index < 6; index++) assert.ok(times[index] - times[index - 2] >= 38)
})

test('files go to Discord, WeCom, Telegram and Slack as each takes them', async (t) => {
  const args = { text: 'x', files: ['报告.csv'] }
  const discord = await formIn((await sendTo(t, { type: 'discord' }, args)).received[0])
  assert.equal(await discord.get('files[0]').text(), 'a,1\r\n')

  const { received } = await sendTo(t, { type: 'wecom' }, args, () => ({ body: { errcode: 0, media_id: 'M' } }))
  assert.equal(received[1].url.href, 'http://stand-in/upload_media?key=k&type=file')
  assert.deepEqual(received[2].body, { msgtype: 'file', file: { media_id: 'M' } })

  const [telegram, slack] = [await startTelegram(t), await startSlack(t)]
  const destinations = {
    me: { type: 'telegram', token: '1:a', chat: -7, apiUrl: telegram.url },
    team: { type: 'slack', token: 'xoxb-1', chat: 'C1', apiUrl: slack.url },
  }
  const agent = await openAssistant(t, destinations, { files: FILES })
  await Promise.all(['me', 'team'].map((to) => callTool(agent, 'message', { ...args, to })))
  assert.equal((await formIn(telegram.received[1])).get('document').name, '报告.csv')
  assert.equal(slack.received[2].raw.toString(), 'a,1\r\n')
  assert.deepEqual(slack.received[3].body, { files: [{ id: 'F1' }], channel_id: 'C1' })

  const refused = await sendTo(t, { type: 'feishu' }, args)
  assert.match(refused.result.error.message, /takes no files/)
  assert.equal(refused.received.length, 0)
})

test("a destination's URL reaches no result, record or command", async (t) => {
  const service = await startService(t, () => ({ status: 500, body: `bad ${url}` }))
  const url = `${service.url}/hook/very-secret`
  process.env.OPS_HOOK = url
  t.after(() => delete process.env.OPS_HOOK)
  const workspace = tempWorkspace(t)
  const agent = await openAssistant(t, { ops: { type: 'webhook', url } }, { workspace })
  assert.match((await agent.call('message', { text: 'x' })).error.message, /500 "bad \[redacted\]/)
  assert.match(readContacts(workspace)[0].problem, /\[redacted\]/)
  assert.match((await callTool(agent, 'bash', { command: 'echo "[$OPS_HOOK]"; cat ops.yml' })).text, /^\[\]/)
  assert.doesNotMatch(JSON.stringify(agent.session.events), /very-secret/)
})

test('a mistake in a destination stops the start with its line', async (t) => {
  const mistakes = [
    [{ type: 'feishoo', url: 'http://localhost' }, /ops\.yml:7: .*"feishoo".*"feishu"/],
    [{ type: 'feishu' }, /ops\.yml:\d: .*has no "url"/],
    [
      { type: 'feishu', url: 'secret-token' },
      /ops\.yml:8: .*invalid "url": give a URL that starts with https:\/\/ or http:\/\/\.$/,
    ],
    [{ type: 'telegram', token: '1:a', chat: 1, sender: [1] }, /ops\.yml:1\d: .*the key "sender"/],
    [{ type: 'slack', url: 'http://localhost', senders: ['U1'] }, /senders needs token and appToken/],
  ]
  for (const [ops, expected] of mistakes) await assert.rejects(openAssistant(t, { ops }), expected)
  const chat = { type: 'telegram', token: '1:a', chat: 1, senders: [1] }
  await assert.rejects(openAssistant(t, { a: chat, b: { ...chat } }), /listen to the same chat/)
})

test('an unset variable stops the start, and presets show hides a URL', async (t) => {
  const preset = (secret) => `extends: assistant
plugins:
  - id: channels
    config:
      destinations:
        ops: { type: feishu, url: "http://localhost/very-secret", secret: ${secret} }`
  const workspace = tempWorkspace(t, { 'unset.yml': preset('!!js process.env.UNSET'), 'set.yml': preset('x') })
  await assert.rejects(testAgent(t, { preset: workspace.path('unset.yml') }), /unset\.yml:6: "secret" .* has no value/)
  assert.match((await tackle(workspace, ['presets', 'show', 'set.yml'])).stdout, /ops\.url: "\[redacted\]"/)
})

test('an outside plugin adds a type', async (t) => {
  const sent = []
  const pager = {
    name: 'pager',
    settings: z.object({ number: z.string() }),
    send: ({ number }, { text }) => sent.push([number, text]),
  }
  const plugin = { inject: ['channels'], apply: (ctx) => ctx.channels.register(pager) }
  await callTool(await openAssistant(t, { me: { type: 'pager', number: '7' } }, { plugin }), 'message', { text: 'x' })
  assert.deepEqual(sent, [['7', 'x']])
})
