// What the host does round a request: facts, effort, cost, budgets, fallback, and the rules that refusals teach.

import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { events, json, refusal, setEnv, wireServer } from '../../http/test/wire-server.ts'
import { claude, eventsOf, message, text } from '../../model-anthropic/test/messages.ts'
import { chat, chunk, echo, fragment, IMAGE, say, stream } from '../../model-openai/test/chat.ts'
import { wireName, wireParameters } from '../src/tools/wire.ts'
import { configured } from './configured.ts'

const PRICE = { input: 2, output: 10, cached: 0.5 }
const USAGE = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 400 } }
const counted = (delta) => events(chunk(delta, 'stop'), { usage: USAGE }, '[DONE]')
const ending = (content, reason) => events(chunk({ content }, reason), '[DONE]')
const priced = (t) => configured(t, { providers: { 'openai-compatible': { models: { m: { price: PRICE } } } } })
const down = refusal(503, 'Down.', { 'x-should-retry': 'false' })
const micros = (dollars) => Math.round(dollars * 1e6)

test("facts come from the user's config, else the server, else the table, and the server is asked once a day", async (t) => {
  setEnv(t, { DEEPSEEK_API_KEY: 'stand-in' })
  const listing = json({ data: [{ id: 'deepseek-flash', max_model_len: 50_000 }] })
  const { url, lookups } = await wireServer(t, say('ok'), listing)
  const workspace = tempWorkspace(t)
  const windowAtStart = async () => {
    const agent = await testAgent(t, { workspace, model: 'deepseek', baseUrl: url })
    const { contextWindow } = agent
    await agent.send('hi').result
    // The test may be slow, and the session's end would not wait for long.
    while (lookups.length === 0 || agent.contextWindow === 1_000_000) await new Promise(setImmediate)
    await agent.close()
    return contextWindow
  }
  assert.deepEqual([await windowAtStart(), await windowAtStart()], [1_000_000, 50_000])
  configured(t, { providers: { deepseek: { models: { 'deepseek-*': { contextWindow: 9000 } } } } }, workspace)
  assert.deepEqual([await windowAtStart(), lookups.length], [9000, 1])

  const folder = join(workspace.home, 'cache/model-facts')
  const file = join(folder, readdirSync(folder)[0])
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), askedAt: Date.now() - 86_400_001 }))
  lookups.length = 0
  await windowAtStart()
  assert.equal(lookups.length, 1)
})

test('a /models that never answers holds up neither the request nor the end', async (t) => {
  const { url } = await wireServer(t, say('ok'), () => {})
  const agent = await testAgent(t, { model: 'vllm/m', baseUrl: url })
  assert.equal((await agent.send('hi').result).text, 'ok')
  await agent.close()
})

test('the effort comes from the option, the session, the preset or config.yml', async (t) => {
  const workspace = configured(t, 'effort: low', tempWorkspace(t, { 'p.yml': 'effort: medium' }))
  const sent = async (options) => {
    const { agent, send, requests } = await chat(t, say('ok'), { workspace, ...options })
    await send()
    await agent.close()
    return requests[0].body.reasoning_effort
  }
  const preset = workspace.path('p.yml')
  assert.equal(await sent({}), 'low')
  assert.equal(await sent({ preset }), 'medium')
  assert.equal(await sent({ preset, effort: 'high' }), 'high')
  assert.equal(await sent({ continue: true }), 'high')
  await assert.rejects(sent({ effort: 'hard' }), /"hard" is not an effort/)
})

test('an effort that the server refuses is lowered, then left out, with a warning', async (t) => {
  const refused = refusal(400, 'Invalid value for reasoning_effort.')
  const { send, requests, warnings } = await chat(t, [refused, refused, say('1'), say('2')], { effort: 'max' })
  await send()
  await send()
  assert.deepEqual(
    requests.map(({ body }) => body.reasoning_effort),
    ['max', 'high', undefined, undefined],
  )
  assert.equal(warnings().length, 1)
  assert.match(warnings()[0], /does not take that effort/)
})

test('a turn has its cost, with its subagents and asides, and none where there is no price', async (t) => {
  const { agent, send } = await chat(t, [counted(echo('a')), counted({ content: 'ok' })], { workspace: priced(t) })
  assert.equal(micros((await send()).usage.cost), 2 * (600 * 2 + 400 * 0.5 + 100 * 10))
  assert.equal(micros(agent.session.events.find(({ type }) => type === 'assistant').usage.cost), 2400)

  const withChild = async (model) => {
    const plugin = {
      apply: (ctx) =>
        ctx.on('turn/start', async (parent, signal) => {
          if (parent.parent) return
          await parent.complete({ system: '', messages: [{ role: 'user', content: [] }], signal })
          const child = await parent.harness.openSession({ parent, model, baseUrl: parent.model.baseUrl })
          await child.send('hi').result
        }),
    }
    return (await (await chat(t, counted({ content: 'ok' }), { workspace: priced(t), plugin })).send()).usage
  }
  assert.equal(micros((await withChild('openai-compatible/m')).cost), 3 * 2400)
  assert.deepEqual(await withChild('openai-compatible/unpriced'), { input: 3000, output: 300, cached: 1200 })
})

test("a cache write, a long prompt and OpenRouter's own figure are priced as such", async (t) => {
  const { send } = await claude(t, message([text('ok')]), { model: 'anthropic/claude-haiku-4-5' })
  assert.equal(micros((await send()).usage.cost), 10 * 1 + 20 * 1.25 + 70 * 0.1 + 5 * 5)
  const price = { ...PRICE, long: { above: 999, input: 4, output: 20 } }
  const workspace = configured(t, { providers: { 'openai-compatible': { models: { m: { price } } } } })
  assert.equal(micros((await (await chat(t, counted({ content: 'ok' }), { workspace })).send()).usage.cost), 6000)
  setEnv(t, { OPENROUTER_API_KEY: 'stand-in' })
  const billed = events(chunk({ content: 'ok' }, 'stop'), { usage: { ...USAGE, cost: 0.25 } })
  assert.equal((await (await chat(t, billed, { model: 'openrouter' })).send()).usage.cost, 0.25)
})

for (const [limit, expected] of [
  [{ maxTokens: 2000 }, /after 2200 tokens, past the limit of 2000/],
  [{ maxCost: 0.004 }, /after \$0\.0048, past the limit of \$0\.0040/],
]) {
  test(`${JSON.stringify(limit)} ends the turn after the reply that passes it`, async (t) => {
    const { agent, send, requests } = await chat(t, counted(echo('a')), { workspace: priced(t), ...limit })
    assert.match((await send()).error, expected)
    assert.match((await send()).error, expected)
    assert.deepEqual([requests.length, agent.session.events.filter(({ type }) => type === 'result').length], [2, 2])
  })
}

test('a limit on cost needs a price, and a server that reports no counts draws a warning', async (t) => {
  const { agent } = await chat(t, [], { maxCost: 1 })
  assert.throws(() => agent.send('hi'), { name: 'ConfigError', message: /needs a price.*models\.m\.price/ })
  const { send, warnings } = await chat(t, say('ok'), { maxTokens: 10 })
  await send()
  assert.match(warnings()[0], /reports no token counts/)
})

test('a fallback takes over visibly, under its own policy, and one that is not set up is passed over', async (t) => {
  setEnv(t, { MISTRAL_API_KEY: undefined })
  const spare = await wireServer(t, [stream(echo('a')), say('rescued')])
  const workspace = tempWorkspace(t, { 'policy.yml': 'tools: { byProvider: { spare: { deny: [echo] } } }' })
  configured(t, { fallbackModels: ['mistral', 'spare/m'], providers: { spare: { baseUrl: spare.url } } }, workspace)
  const { agent, send, requests, warnings } = await chat(t, down, { workspace, policy: workspace.path('policy.yml') })
  assert.equal((await send()).text, 'rescued')
  assert.deepEqual([requests[0].body.tools.length, spare.requests[0].body.tools], [1, undefined])
  assert.equal(agent.session.events.find(({ type }) => type === 'result').error.code, 'denied')
  assert.match(warnings().join('\n'), /mistral.* passed over.*\nspare\/m takes over from openai-compatible\/m.*Down/)
  assert.equal(agent.session.events.findLast(({ type }) => type === 'assistant').model, 'spare/m')
})

test('each fallback is tried once, and none after a refusal that is no outage', async (t) => {
  const workspace = tempWorkspace(t, { 'p.yml': 'fallbackModels: [openai-compatible/a, openai-compatible/b]' })
  const handlers = [refusal(401, 'Who?'), down, down, down]
  const { send, requests } = await chat(t, handlers, { workspace, preset: workspace.path('p.yml') })
  assert.match((await send()).error, /Who\?/)
  assert.match((await send()).error, /Down/)
  assert.deepEqual(
    requests.map(({ body }) => body.model),
    ['m', 'm', 'a', 'b'],
  )
  await assert.rejects(chat(t, [], { workspace: configured(t, 'fallbackModels: [deepsek/m]') }), /:1: .*"deepseek"/)
})

test('after "length" the model goes on, and the pieces are one answer, or the turn fails', async (t) => {
  const { send, requests } = await chat(t, [ending('One, tw', 'length'), ending('o, three.', 'stop')])
  assert.equal((await send()).text, 'One, two, three.')
  assert.match(requests[1].body.messages.at(-1).content, /cut off/)
  const endless = await chat(t, ending('More', 'length'))
  assert.match((await endless.send()).error, /output limit 4 times/)
})

test('a finish reason is a normal end only if it plainly says so', async (t) => {
  const workspace = tempWorkspace(t, { 'p.yml': 'plugins: [{ id: model-openai, config: { maxRetries: 0 } }]' })
  const errorAfter = async (reason) => {
    const { send } = await chat(t, ending('Half', reason), { workspace, preset: workspace.path('p.yml') })
    return (await send()).error
  }
  for (const reason of ['STOP', 'eos', 'end_turn', 'stop_sequence']) assert.equal(await errorAfter(reason), undefined)
  for (const reason of [
    'abort',
    'repetition',
    'sensitive',
    'content_filter: OTHER',
    'function_call_filter: X',
    'new',
  ]) {
    assert.ok((await errorAfter(reason)).includes(`"${reason}"`), reason)
  }
})

test("Anthropic's reason for a refusal is shown", async (t) => {
  const delta = { stop_reason: 'refusal', stop_details: { explanation: 'It looked like a scan.' } }
  const { send } = await claude(t, events(...eventsOf([]).slice(0, 1), { type: 'message_delta', delta }))
  assert.match((await send()).error, /refused to answer\. It looked like a scan\./)
})

test('the rules on ids and on the order of roles are learnt from the refusal, also with status 500', async (t) => {
  const script = [stream(echo('image')), say('1'), say('2')]
  let refusals = 0
  const { send, requests } = await chat(t, (response, { body: { messages } }) => {
    const badId = messages.find(({ tool_call_id: id }) => id && !/^[a-zA-Z0-9]{9}$/.test(id))
    const badOrder = messages.some(({ role }, i) => role === 'user' && messages[i - 1].role === 'tool')
    if (badId || badOrder) refusals++
    if (badId) return refusal(500, 'Tool call IDs should be alphanumeric strings with length 9!')(response)
    return (badOrder ? refusal(400, "Unexpected role 'user' after role 'tool'") : script.shift())(response)
  })
  assert.deepEqual([(await send()).text, (await send()).text, refusals], ['1', '2', 2])
  const [, , reply, result] = requests.at(-1).body.messages
  assert.equal(reply.tool_calls[0].id, result.tool_call_id)
})

test("a reply with only reasoning is left out, and a server's own id goes back even when it repeats", async (t) => {
  const call = stream(fragment({ id: 'functions.echo:0', name: 'echo', args: '{"text":"a"}' }))
  const { send, requests } = await chat(t, [
    events(chunk({ reasoning_content: 'Hm' }, 'length')),
    call,
    call,
    say('ok'),
  ])
  await send()
  assert.deepEqual(
    requests[3].body.messages.map(({ role, tool_call_id: id }) => id ?? role),
    ['system', 'user', 'assistant', 'functions.echo:0', 'assistant', 'functions.echo:0'],
  )
})

test('of several new pictures only the refused ones are lost, also after a resume', async (t) => {
  const workspace = tempWorkspace(t)
  const names = ['good1', 'bad1', 'good2', 'bad2']
  const picky = (response, { raw }) => (/,bad\d/.test(raw) ? refusal(400, 'image is too large') : say('ok'))(response)
  const first = await chat(t, picky, { workspace })
  assert.equal((await first.send(names.map((data) => ({ ...IMAGE, data })))).text, 'ok')
  await first.agent.close()
  const { send, requests } = await chat(t, picky, { workspace, continue: true })
  await send()
  assert.deepEqual(
    requests.map(({ raw }) => names.filter((name) => raw.includes(`,${name}`))),
    [['good1', 'good2']],
  )
})

test('when there are too many pictures, the oldest go', async (t) => {
  const atMostTwo = (response, { raw }) =>
    (raw.split('base64').length > 3 ? refusal(400, 'At most 2 image(s) may be provided.') : say('ok'))(response)
  const { send, requests } = await chat(t, atMostTwo)
  for (const data of ['pic1', 'pic2', 'pic3']) await send([{ ...IMAGE, data }])
  assert.deepEqual(requests.at(-1).raw.match(/pic\d/g), ['pic2', 'pic3'])
})

test('a name on the wire starts with a letter, and every property has a type', () => {
  for (const name of ['12306_seats', '_private', '-x', '查询']) assert.match(wireName(name), /^[A-Za-z][\w-]{0,63}$/)
  const given = {
    size: { enum: ['S'] },
    box: { properties: { n: { const: 1 } } },
    pick: { oneOf: [{ enum: [true] }] },
    any: {},
  }
  const { size, box, pick, any } = wireParameters({ type: 'object', properties: given }).properties
  assert.deepEqual([size.type, box.type, box.properties.n.type], ['string', 'object', 'number'])
  assert.deepEqual([pick.anyOf[0].type, any.anyOf.length], ['boolean', 5])
})

test("a user's provider can be like a built-in one, without its key", async (t) => {
  setEnv(t, { MISTRAL_API_KEY: 'not-for-this-server' })
  const { url, requests } = await wireServer(t, [stream(echo('a')), say('ok')])
  const workspace = configured(t, { providers: { mine: { like: 'mistral', baseUrl: url } } })
  await (await chat(t, [], { workspace, model: 'mine/m', baseUrl: undefined })).send()
  assert.match(requests[1].body.messages.at(-1).tool_call_id, /^\w{9}$/)
  assert.equal(requests[1].headers.authorization, undefined)
})

test("a user's provider keeps its name, its API and its want of a key when that name becomes built in", async (t) => {
  setEnv(t, { MINIMAX_API_KEY: 'not-for-this-server' })
  const { url, requests } = await wireServer(t, [refusal(404, 'No.'), say('ok')])
  const warnings = []
  const workspace = configured(t, { providers: { minimax: { baseUrl: url } } })
  const agent = await testAgent(t, { workspace, model: 'minimax/m', onWarning: (line) => warnings.push(line) })
  assert.equal((await agent.send('hi').result).text, 'ok')
  assert.doesNotMatch(JSON.stringify(requests), /not-for-this-server/)
  assert.match(warnings[0], /config\.yml:1: your provider "minimax" is used in place of the built-in one/)
})

test('a region picks the address, and a newer key variable does not unsettle the choice of model', async (t) => {
  for (const name of Object.keys(process.env).filter((key) => /_API_KEY$/.test(key))) setEnv(t, { [name]: undefined })
  setEnv(t, { DEEPSEEK_API_KEY: 'a', MISTRAL_API_KEY: 'b', GOOGLE_API_KEY: 'c' })
  const found = []
  const plugin = { inject: ['models'], apply: (ctx) => void found.push(ctx.models) }
  const agent = await testAgent(t, { plugin, workspace: configured(t, 'providers: { zhipu: { region: global } }') })
  assert.equal(agent.model.provider, 'deepseek')
  assert.equal(found[0].providers().find(({ name }) => name === 'zhipu').baseUrl, 'https://api.z.ai/api/paas/v4')
  await assert.rejects(
    testAgent(t, { workspace: configured(t, 'providers: { zhipu: { region: eu } }') }),
    /cn and global/,
  )
})

test('a key that is saved meanwhile is used by the next turn, and the old one stays redacted', async (t) => {
  const [oldKey, newKey] = ['sk-old-0123456789', 'sk-newer-0123456789']
  const { url, requests } = await wireServer(t, [refusal(401, 'No.'), say('ok')])
  const workspace = configured(t, { providers: { mine: { baseUrl: url, apiKey: oldKey } } })
  const agent = await testAgent(t, { workspace, model: 'mine/m' })
  await agent.send('hi').result
  configured(t, { providers: { mine: { baseUrl: url, apiKey: newKey } } }, workspace)
  assert.equal((await agent.send(`${oldKey} ${newKey}`).result).text, 'ok')
  assert.equal(requests[1].headers.authorization, `Bearer ${newKey}`)
  assert.doesNotMatch(JSON.stringify(agent.session.events), /sk-/)
})
