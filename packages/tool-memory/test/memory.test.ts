import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

const FILES = {
  'MEMORY.md': '# Habits\r\n\r\n- Deployments happen on Tuesdays.\r\n- The cat is called 猫.\r\n',
  'memory/ops.md': '# 运维\n\n备份数据每天一次。\n\n生产环境的PostgreSQL数据库端口是5433。\n',
  'memory/legacy.md': Buffer.from('cee7b7b9cfb2bbb6b3d4c3e6ccf5a1a3', 'hex'),
  'notes.md': '数据库端口不在这里。',
}

const QUERIES = {
  'a Chinese phrase ranks the passage that has all of it first': ['数据库端口', 'memory/ops.md:5'],
  'a Latin word inside Chinese is found': ['postgresql', 'memory/ops.md:5'],
  'a single character is found': ['猫', 'MEMORY.md:4'],
  'a word is found by its start': ['when do we deploy', 'MEMORY.md:3'],
  'a word is found with a typo': ['tuesdeys', 'MEMORY.md:3'],
  'full-width letters fit plain ones': ['ＰｏｓｔｇｒｅＳＱＬ', 'memory/ops.md:5'],
  'a GBK note is found': ['面条', 'memory/legacy.md:1'],
}

for (const [sentence, [query, place]] of Object.entries(QUERIES)) {
  test(sentence, async (t) => {
    const { text } = await callTool(await testAgent(t, { plugin, files: FILES }), 'memory_search', { query })
    assert.ok(text.startsWith(`${place}: `), text)
    assert.doesNotMatch(text, /notes\.md/)
  })
}

test('a note written during the session is found, and a long line is cut round the match', async (t) => {
  const workspace = tempWorkspace(t, FILES)
  const agent = await testAgent(t, { plugin, workspace })
  assert.match((await callTool(agent, 'memory_search', { query: 'zeppelin' })).text, /No note fits/)
  workspace.write({ 'memory/new.md': `${'word '.repeat(5000)}zeppelin ${'word '.repeat(5000)}` })
  const { text } = await callTool(agent, 'memory_search', { query: 'zeppelin' })
  assert.ok(text.includes('zeppelin') && text.length < 700)
})

test('memory_get pages by line and says how to go on', async (t) => {
  const agent = await testAgent(t, { plugin, files: FILES })
  const { text } = await callTool(agent, 'memory_get', { path: './MEMORY.md', from: 3, lines: 1 })
  assert.equal(text, '3\t- Deployments happen on Tuesdays.\n[4 lines in all. Go on with from=4.]')
  assert.match((await agent.call('memory_get', { path: 'MEMORY.md', from: 9 })).error.message, /only 4 lines/)
})

test('neither tool reads another file, by its path or through a link', async (t) => {
  const workspace = tempWorkspace(t, { ...FILES, '.env': 'hunter2', '../outside.md': 'hunter2' })
  symlinkSync('../.env', workspace.path('memory/env.md'))
  symlinkSync('../../outside.md', workspace.path('memory/out.md'))
  const agent = await testAgent(t, { plugin, workspace })
  assert.deepEqual((await callTool(agent, 'memory_search', { query: 'hunter2' })).value.results, [])
  for (const path of ['notes.md', 'memory/../.env', 'memory/env.md', 'memory/out.md']) {
    assert.match((await agent.call('memory_get', { path })).error.message, /is not a memory file/)
  }
})

test('a link with a protected name is no memory', async (t) => {
  const preset = 'plugins: [{ id: workspace, config: { protect: ["private-*"] } }]'
  const workspace = tempWorkspace(t, { ...FILES, 'p.yml': preset, live: 'hunter2' })
  symlinkSync('../live', workspace.path('memory/private-keys.md'))
  const agent = await testAgent(t, { plugin, workspace, preset: workspace.path('p.yml') })
  assert.deepEqual((await callTool(agent, 'memory_search', { query: 'hunter2' })).value.results, [])
})

test('with no memory files the tools are absent, and why says so', async (t) => {
  const agent = await testAgent(t, { plugin })
  assert.deepEqual(agent.wireSchemas(), [])
  assert.match(agent.explain(['memory_get'])[0].reason, /no memory files/)
})

test('a memory folder that cannot be listed does not stop the start', async (t) => {
  const workspace = tempWorkspace(t, { 'MEMORY.md': 'oats' })
  symlinkSync('memory', workspace.path('memory'))
  const { text } = await callTool(await testAgent(t, { plugin, workspace }), 'memory_search', { query: 'oats' })
  assert.equal(text, 'MEMORY.md:1: oats')
})

test('a rare word wins among thousands of passages with the common one, wherever it is', async (t) => {
  const lines = Array.from({ length: 5000 }, (_, i) => `- 服务器 server ${i} was restarted\r\n`)
  for (const at of [0, 2500, 4999]) lines[at] = '- the server in the zeppelin hangar\r\n'
  const agent = await testAgent(t, {
    plugin,
    files: { 'MEMORY.md': Buffer.from(`\ufeff${lines.join('')}`, 'utf16le') },
  })
  const { results } = (await callTool(agent, 'memory_search', { query: 'zeppelin server' })).value
  assert.deepEqual(
    results.slice(0, 4).map(({ line }) => line),
    [1, 2501, 5000, 2],
  )
  assert.equal(results[3].text, '- 服务器 server 1 was restarted')
})

test('the start of MEMORY.md is shown, within bounds, to an agent that may read it', async (t) => {
  const notes = `- The cat is 猫.\n${'- More.\n'.repeat(1000)}`
  const systemText = async (files, options) => {
    const steps = [({ system }) => ({ text: system })]
    return (await (await testAgent(t, { plugin, files, steps, ...options })).send('Hi.').result).text
  }
  const shown = await systemText({ 'MEMORY.md': notes }, { config: { shownBytes: 30 } })
  assert.match(shown, /begins:\n- The cat is 猫\.\n- More\.\n\[Go on with memory_get, from=3\.\]$/)
  assert.match(await systemText({ 'MEMORY.md': '猫'.repeat(9000) }), /\n猫{666}…\n/)
  const hide = { inject: ['tools'], apply: (ctx) => void ctx.tools.filter(() => 'hidden') }
  assert.doesNotMatch(await systemText({ 'MEMORY.md': notes }, { plugins: [{ id: 'hide', plugin: hide }] }), /cat/)
})

test('a note that is one word of 4 MB does not stop a search', async (t) => {
  const files = { 'memory/dump.md': 'face'.repeat(1_000_000), 'memory/plan.md': 'Paint the facade.\n' }
  const { text } = await callTool(await testAgent(t, { plugin, files }), 'memory_search', { query: 'facade' })
  assert.equal(text, 'memory/plan.md:1: Paint the facade.')
})
