import assert from 'node:assert/strict'
import { test } from 'node:test'
import { startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { setEnv } from '../../http/test/wire-server.ts'
import { configured } from './configured.ts'

const KEY = 'sk-test-0123456789abcdef'
const OK = [{ text: 'ok' }, { text: 'ok' }]

for (const name of Object.keys(process.env)) if (/_API_(KEY|TOKEN)$|^TACKLE_MODEL$/.test(name)) delete process.env[name]

async function modelsOf(t, options = {}) {
  const found = []
  await testAgent(t, { ...options, plugin: { inject: ['models'], apply: (ctx) => void found.push(ctx.models) } })
  return found[0]
}

async function headersSent(t, options, server) {
  const agent = await testAgent(t, options)
  assert.equal((await agent.send('hi').result).text, 'ok')
  await agent.close()
  return server.requests.at(-1).headers
}

test('the providers are known by name', async (t) => {
  const names = (await modelsOf(t)).providers().map(({ name }) => name)
  const expected =
    'anthropic deepseek doubao google llama.cpp lmstudio local minimax mistral moonshot ollama openai ' +
    'openai-compatible openrouter qwen siliconflow vllm zhipu'
  assert.equal(names.sort().join(' '), expected)
})

test('the model comes from the option, TACKLE_MODEL, the session, the preset, config.yml, or the one key', async (t) => {
  const workspace = tempWorkspace(t, { 'mine.yml': 'model: vllm/preset' })
  const labelWith = async (options) => {
    const agent = await testAgent(t, { workspace, ...options })
    await agent.close()
    return agent.model?.label
  }
  setEnv(t, { DEEPSEEK_API_KEY: KEY, TACKLE_MODEL: undefined })
  assert.equal(await labelWith({}), 'deepseek/deepseek-flash')
  configured(t, 'model: vllm/config', workspace)
  assert.equal(await labelWith({}), 'vllm/config')
  const preset = workspace.path('mine.yml')
  assert.equal(await labelWith({ preset }), 'vllm/preset')
  const server = await startModelServer(t, OK)
  await headersSent(t, { workspace, preset, model: 'vllm/session', baseUrl: server.url }, server)
  assert.equal(await labelWith({ continue: true }), 'vllm/session')
  process.env.TACKLE_MODEL = 'vllm/variable'
  assert.equal(await labelWith({ continue: true }), 'vllm/variable')
  assert.equal(await labelWith({ continue: true, model: 'VLLM/Maker/Option' }), 'vllm/Maker/Option')
})

for (const [what, options, env, expected] of [
  ['no model', {}, {}, /no model is set up\. Run "tackle setup".*DEEPSEEK_API_KEY/],
  ['two keys', {}, { OPENAI_API_KEY: KEY, ANTHROPIC_API_KEY: KEY }, /key for openai and for anthropic\. Pass --model/],
  ['no key', { model: 'qwen/m' }, {}, /no API key for "qwen"\. Set DASHSCOPE_API_KEY/],
  ['a garbled key', { model: 'qwen/m' }, { DASHSCOPE_API_KEY: `“${KEY}”` }, /outside ASCII/],
  ['no address', { model: 'openai-compatible/m' }, {}, /Pass --base-url URL/],
  ['a bad address', { model: 'vllm/m', baseUrl: 'localhost:1' }, {}, /Start it with http/],
  ['a misspelt provider', { model: 'deepsek/m' }, {}, /Did you mean "deepseek"/],
  ['no provider', {}, { TACKLE_MODEL: 'gpt-5' }, /TACKLE_MODEL: "gpt-5" is not a model\. Write PROVIDER\/MODEL/],
]) {
  test(`with ${what}, the error says what to set`, async (t) => {
    setEnv(t, env)
    await assert.rejects(async () => (await testAgent(t, options)).checkModel(), {
      name: 'ConfigError',
      message: expected,
    })
  })
}

test("a user's own provider has its address, key, headers, window and body fields", async (t) => {
  const server = await startModelServer(t, OK)
  const body = { temperature: 0.5, stream_options: null }
  const mine = { baseUrl: server.url, keyVariable: 'MY_KEY', headers: { 'X-Team': 'blue' }, contextWindow: 9000, body }
  const workspace = configured(t, { version: 1, model: 'mine/m', providers: { mine } })
  setEnv(t, { MY_KEY: `${KEY}\r` })
  const headers = await headersSent(t, { workspace }, server)
  assert.deepEqual([headers.authorization, headers['x-team']], [`Bearer ${KEY}`, 'blue'])
  assert.deepEqual([server.requests[0].body.temperature, server.requests[0].body.stream_options], [0.5, undefined])
  assert.equal((await testAgent(t, { workspace })).contextWindow, 9000)
  assert.ok((await modelsOf(t, { workspace })).keyVariables().includes('MY_KEY'))
})

test('a saved key is used unless the environment has one, and no plugin can list it', async (t) => {
  const server = await startModelServer(t, OK)
  const workspace = configured(t, { model: 'deepseek', providers: { deepseek: { baseUrl: server.url, apiKey: KEY } } })
  assert.equal((await headersSent(t, { workspace }, server)).authorization, `Bearer ${KEY}`)
  setEnv(t, { DEEPSEEK_API_KEY: 'newer' })
  assert.equal((await headersSent(t, { workspace }, server)).authorization, 'Bearer newer')
  assert.ok(!JSON.stringify((await modelsOf(t, { workspace })).providers()).includes(KEY))
})

test('a key goes to a base URL only when its provider is named with it', async (t) => {
  const server = await startModelServer(t, OK)
  setEnv(t, { OPENAI_API_KEY: KEY })
  await assert.rejects(testAgent(t, { baseUrl: server.url }), /would send the key of "openai".*add --model openai\//)
  const compatible = await headersSent(t, { model: 'openai-compatible/m', baseUrl: server.url }, server)
  assert.equal(compatible.authorization, undefined)
  assert.equal(
    (await headersSent(t, { model: 'openai/m', baseUrl: server.url }, server)).authorization,
    `Bearer ${KEY}`,
  )
})

test('what is saved for one openai-compatible server goes to no other', async (t) => {
  const [saved, other] = [await startModelServer(t, OK), await startModelServer(t, OK)]
  const entry = { baseUrl: saved.url, apiKey: KEY, headers: { 'x-token': KEY } }
  const workspace = configured(t, { model: 'openai-compatible/m', providers: { 'openai-compatible': entry } })
  assert.equal((await headersSent(t, { workspace }, saved))['x-token'], KEY)
  assert.ok(!JSON.stringify(await headersSent(t, { workspace, baseUrl: other.url }, other)).includes(KEY))
})

test("a resumed session keeps its base URL for its own provider, and not for another's", async (t) => {
  const server = await startModelServer(t, OK)
  const workspace = tempWorkspace(t)
  await headersSent(t, { workspace, model: 'vllm/m', baseUrl: server.url }, server)
  await headersSent(t, { workspace, continue: true, model: 'vllm/larger' }, server)
  assert.equal((await testAgent(t, { workspace, continue: true, model: 'openai/m' })).model.baseUrl, undefined)
})

test('no key or token reaches the log or an error', async (t) => {
  const token = 'token-9876543210-zyx'
  const server = await startModelServer(t, [{ status: 401, message: `Bad ${KEY} and ${token}.` }])
  const mine = { baseUrl: server.url, apiKey: KEY, headers: { 'x-auth': `Bearer ${token}` } }
  const agent = await testAgent(t, { workspace: configured(t, { providers: { mine } }), model: 'mine/m' })
  const { error } = await agent.send(`Mine are ${KEY} and ${token}.`).result
  assert.match(error, /Bad \[redacted\] and \[redacted\]/)
  assert.doesNotMatch(JSON.stringify(agent.session.events), new RegExp(`${KEY}|${token}`))
})

for (const [config, expected] of [
  ['version: 2\nfuture: true', /config\.yml:1: .*version 2.*Upgrade/],
  ['model: vllm/m\nprovider: {}', /config\.yml:2: unknown key "provider".*Did you mean "providers"/],
  ['model: gpt', /config\.yml:1: "gpt" is not a model/],
  ['providers:\n  mine:\n    baseURL: x', /config\.yml:3: unknown key "baseURL".*Did you mean "baseUrl"/],
  ['providers:\n  mine:\n    baseUrl: localhost:1', /config\.yml:3: .*starts with http/],
  ['providers:\n  Mine: {}', /config\.yml:2: "Mine" is not a name/],
  ['providers:\n  mine:\n    api: antropic', /config\.yml:3: .*Did you mean "anthropic"/],
  [`providers:\n  deepsek:\n    apiKey: ${KEY}`, /config\.yml:2: .*Did you mean "deepseek"/],
  [`providers:\n  deepseek: ${KEY}`, /config\.yml:2: "providers.deepseek" in the config is not valid: expected object/],
  [`providers:\n  mine:\n    keyVariable: ${KEY}`, /config\.yml:3: .*name of a variable/],
]) {
  test(`the config ${JSON.stringify(config)} stops the start with its line, and shows no key`, async (t) => {
    await assert.rejects(testAgent(t, { workspace: configured(t, config) }), (error) => {
      assert.equal(error.name, 'ConfigError')
      assert.match(error.message, expected)
      return !error.stack.includes(KEY)
    })
  })
}

test('an empty config.yml is fine, and a reload reads it again', async (t) => {
  const server = await startModelServer(t, OK)
  const workspace = configured(t, '')
  const agent = await testAgent(t, { workspace, model: 'mine/m' })
  assert.throws(() => agent.checkModel(), /no provider "mine"/)
  configured(t, { providers: { mine: { baseUrl: server.url } } }, workspace)
  await agent.harness.reload()
  assert.equal((await agent.send('hi').result).text, 'ok')
})
