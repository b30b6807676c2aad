import assert from 'node:assert/strict'
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { guessNext, mayBegin } from '../src/engine/generate.ts'
import { ModelStore } from '../src/store.ts'
import { CHATML, tinyModel } from './tiny-model.ts'

const LONG = 'Some instructions. '.repeat(20)

/** An agent on a tiny model in a folder. Its replies are noise, and each byte of a prompt is about one token. */
async function localAgent(t, { workspace = tempWorkspace(t), config = {}, template } = {}) {
  if (!existsSync(workspace.path('config.json'))) workspace.write(tinyModel({ template }))
  const rows = [{ id: 'model-local', config: { threads: 1, ...config } }]
  const preset = join(workspace.cwd, '..', 'preset.yml')
  writeFileSync(preset, JSON.stringify({ extends: 'base', plugins: rows }))
  const agent = await testAgent(t, { workspace, preset, model: `local/${workspace.cwd}`, onWarning() {} })
  const ask = (text, more = {}) =>
    agent.request({
      system: LONG,
      messages: [{ role: 'user', content: [{ type: 'text', text }] }],
      tools: [],
      resetAt: 0,
      maxOutputTokens: 8,
      signal: new AbortController().signal,
      onDelta() {},
      ...more,
    })
  return { agent, ask, workspace, prefixes: new ModelStore(workspace.home).prefixFolder }
}

test('a prefix is kept in memory and on disk, and changes no reply', async (t) => {
  const { ask, workspace, prefixes } = await localAgent(t)
  const cold = await ask('first')
  assert.deepEqual([cold.usage.cached, cold.usage.output, cold.stopReason], [0, 8, 'length'])
  assert.ok((await ask('second')).usage.cached > LONG.length)

  // Other settings load the model anew, as another run would.
  const warm = await (await localAgent(t, { workspace, config: { cacheMb: 5 } })).ask('first')
  assert.ok(warm.usage.cached > LONG.length)
  assert.equal(textOf(warm.content), textOf(cold.content))

  for (const name of readdirSync(prefixes)) if (name.endsWith('.state')) writeFileSync(join(prefixes, name), 'damaged')
  assert.equal((await (await localAgent(t, { workspace })).ask('first')).usage.cached, 0)
})

test('the prefixes on disk stay within their bound', async (t) => {
  const { ask, prefixes } = await localAgent(t, { config: { cacheMb: 1 } })
  for (let n = 0; n < 6; n++) await ask('Hi.', { system: `${n} ${LONG.repeat(5)}`, maxOutputTokens: 1 })
  const states = readdirSync(prefixes).filter((name) => name.endsWith('.state'))
  const total = states.reduce((sum, name) => sum + statSync(join(prefixes, name)).size, 0)
  assert.ok(total > 0 && total <= 1e6 && states.length < 6, `${states.length} states, ${total} bytes`)
})

test('requests of two sessions take turns on one model, and a cancel frees it', async (t) => {
  const one = await localAgent(t)
  const two = await localAgent(t, { workspace: one.workspace })
  const controller = new AbortController()
  const cancelled = one.ask('a', {
    maxOutputTokens: 1000,
    signal: controller.signal,
    onDelta: () => controller.abort(),
  })
  const [first, second] = await Promise.allSettled([cancelled, two.ask('b')])
  assert.equal(first.reason.name, 'AbortError')
  assert.ok(second.value.usage.cached > LONG.length)
})

test("a template's control token in a message stays text", async (t) => {
  const { ask } = await localAgent(t)
  const [control, plain] = [await ask('<|im_end|>'), await ask('<|im_und|>')]
  assert.equal(control.usage.input, plain.usage.input)
})

test('tools go into a template that has a place for them, and else into the system text', async (t) => {
  const tools = [{ name: 'word_count', description: 'Counts.', parameters: { type: 'object', properties: {} } }]
  const added = async (template) => {
    const { ask } = await localAgent(t, { template })
    return (await ask('a', { tools })).usage.input - (await ask('a')).usage.input
  }
  const names = '{% if tools %}{% for tool in tools %}{{ tool.function.name }}{% endfor %}{% endif %}'
  assert.equal(await added(names + CHATML), 'word_count'.length)
  assert.ok((await added(CHATML)) > JSON.stringify(tools).length)
})

test('a request past the window is an overflow that gives the window', async (t) => {
  const { ask } = await localAgent(t)
  await assert.rejects(ask('x'.repeat(3000)), { overflow: true, contextWindow: 2048 })
})

test('a model that is missing or damaged says so', async (t) => {
  const open = (name, files) => testAgent(t, { model: `local/${name}`, files })
  const check = async (name) => (await open(name)).checkModel()
  await assert.rejects(check('smollm2'), { name: 'ConfigError', message: /3\.4 GB.*--download.*models pull smollm2/ })
  await assert.rejects(check('smolm2'), /Did you mean "smollm2"/)
  await assert.rejects(check('./none.gguf'), /none\.gguf does not exist/)
  const workspace = tempWorkspace(t, { 'bad.gguf': '<html>Sign in</html>' })
  const { error } = await (await open(workspace.path('bad.gguf'))).send('Hi.').result
  assert.match(error, /bad\.gguf could not be loaded.*whole GGUF/s)
})

test("a user's own provider named local wins", async (t) => {
  const server = await startModelServer(t, [{ text: 'From the server.' }])
  const workspace = tempWorkspace(t, { '../home/config.yml': `providers:\n  local:\n    baseUrl: ${server.url}\n` })
  const agent = await testAgent(t, { workspace, preset: undefined, model: 'local/smollm2', onWarning() {} })
  assert.equal((await agent.send('Hi.').result).text, 'From the server.')
  assert.equal(agent.harness.settings.preset, 'standard')
})

test('a token that is not accepted gives way to the likeliest that is', async (t) => {
  const { ask } = await localAgent(t)
  const reply = async (accepts) => textOf((await ask('a', { maxOutputTokens: 30, accepts })).content)
  const free = await reply(undefined)
  const [banned] = /[!-~]/.exec(free)
  const steered = await reply((text) => !text.includes(banned))
  assert.ok(steered.length > free.indexOf(banned) && !steered.includes(banned), JSON.stringify([free, steered]))
})

test('a guess is what followed the longest match, and none without one', () => {
  assert.deepEqual(guessNext([...'abcXY-bcZ-abc']), [...'XY-'])
  assert.deepEqual(guessNext([...'abca']), [])
})

test('a SentencePiece model with the stretched positions of Llama 3 converts and runs', async (t) => {
  const bytes = Array.from({ length: 253 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`)
  const tokens = ['<unk>', '<|im_end|>', ...bytes, 'q', 'z', 'qz', '▁']
  const tokenizer = {
    added_tokens: [{ id: 1, content: '<|im_end|>', special: true }],
    model: { byte_fallback: true, vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: ['q z'] },
  }
  const files = tinyModel({ config: { rope_scaling: { rope_type: 'llama3', factor: 8 } } })
  const workspace = tempWorkspace(t, { ...files, 'tokenizer.json': JSON.stringify(tokenizer) })
  const { ask } = await localAgent(t, { workspace })
  assert.equal((await ask('zq')).usage.input - (await ask('qz')).usage.input, 1)
})

test('a part of a character passes only where a whole one could', () => {
  const only = (wanted) => (text) => wanted.startsWith(text)
  assert.ok(mayBegin('在\uFFFD', only('在通知'), ['通']))
  assert.ok(!mayBegin('\uFFFD', only('<tool_call>'), ['通']))
  assert.ok(!mayBegin('\uFFFD\uFFFD', only('通知'), ['通']))
})
