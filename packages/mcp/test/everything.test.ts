import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { test } from 'node:test'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { EVERYTHING, fixture, withServers } from './servers.ts'

const STDIO = { command: process.execPath, args: [EVERYTHING, 'stdio'], startTimeoutMs: 60_000 }

async function startHttp(t, port = 0, kind = 'streamableHttp') {
  const execArgv = ['--import', new URL('loopback.mjs', import.meta.url).href]
  const child = fork(EVERYTHING, [kind], { execArgv, env: { PORT: String(port) }, stdio: 'ignore' })
  t.after(() => child.kill('SIGKILL'))
  const [bound] = await once(child, 'message')
  return { child, port: bound, url: `http://127.0.0.1:${bound}/${kind === 'sse' ? 'sse' : 'mcp'}` }
}

for (const transport of ['stdio', 'http']) {
  test(`the reference server's tools work over ${transport}`, async (t) => {
    const demo = transport === 'stdio' ? STDIO : { type: 'http', url: (await startHttp(t)).url }
    const { agent, warnings, asked } = await withServers(t, { demo })
    assert.deepEqual(warnings, [])
    assert.equal((await callTool(agent, 'demo__echo', { message: '你好' })).text, 'Echo: 你好')
    assert.deepEqual(asked, ['demo__echo'], 'a read-only hint counted without trust')
    assert.match((await callTool(agent, 'demo__get-sum', { a: '2', b: 3 })).text, /5/)
    assert.equal((await agent.call('demo__get-sum', { a: 1 })).error.code, 'invalid_arguments')

    const weather = await callTool(agent, 'demo__get-structured-content', { location: 'Chicago' })
    assert.equal(typeof weather.value.data.temperature, 'number')
    assert.equal((await agent.call('demo__get-tiny-image')).content[1].mimeType, 'image/png')
    assert.match((await callTool(agent, 'demo__get-resource-links', { count: 1 })).text, /\[resource demo:/)

    const progress = []
    agent.session.subscribe((event) => event.type === 'progress' && progress.push(event.text))
    await callTool(agent, 'demo__trigger-long-running-operation', { duration: 0.4, steps: 2 })
    assert.equal(progress[0], '1/2\n')
  })
}

test('the older SSE transport works, when it is named and when it is not', async (t) => {
  const { url } = await startHttp(t, 0, 'sse')
  const { agent, warnings } = await withServers(t, { named: { type: 'sse', url }, found: { url } })
  assert.deepEqual(warnings, [])
  for (const name of ['named__echo', 'found__echo']) {
    assert.equal((await callTool(agent, name, { message: 'hi' })).text, 'Echo: hi')
  }
})

test('trusted hints spare the question, for read-only tools alone', async (t) => {
  const { agent, asked } = await withServers(t, { demo: { ...STDIO, trustReadOnlyHints: true } })
  await callTool(agent, 'demo__echo', { message: 'hi' })
  await callTool(agent, 'demo__toggle-simulated-logging')
  assert.deepEqual(asked, ['demo__toggle-simulated-logging'])
})

test("a server gets a model's key only when its config passes it", async (t) => {
  Object.assign(process.env, { OPENAI_API_KEY: 'sk-test-kept-back', DEEPSEEK_API_KEY: 'sk-test-passed', PLAIN: 'yes' })
  const variable = (name) => `$\{${name}}`
  const env = { DEEPSEEK_API_KEY: variable('DEEPSEEK_API_KEY'), PORT: 80, MODE: variable('NOT_SET:-fast') }
  const { agent } = await withServers(t, { demo: { ...STDIO, env } })
  const seen = JSON.parse((await callTool(agent, 'demo__get-env')).value.text)
  assert.deepEqual(
    [seen.OPENAI_API_KEY, seen.DEEPSEEK_API_KEY, seen.PLAIN, seen.PORT, seen.MODE],
    [undefined, 'sk-test-passed', 'yes', '80', 'fast'],
  )
})

test('a policy can name a server', async (t) => {
  const workspace = tempWorkspace(t, { 'policy.json': '{ "tools": { "profile": "messaging", "allow": ["slack"] } }' })
  const servers = { slack: fixture(), other: fixture() }
  const { names } = await withServers(t, servers, { workspace, policy: workspace.path('policy.json') })
  assert.deepEqual([...new Set(names.map((name) => name.split('__')[0]))], ['slack'])
})

test("a server's name does not bring it into a profile", async (t) => {
  const workspace = tempWorkspace(t, { 'policy.json': '{ "tools": { "profile": "coding" } }' })
  const { names } = await withServers(t, { memory: fixture() }, { workspace, policy: workspace.path('policy.json') })
  assert.deepEqual(names, [])
})

test('an HTTP server that was restarted gets a new session', async (t) => {
  const { child, port, url } = await startHttp(t)
  const { agent } = await withServers(t, { demo: { url } })
  child.kill('SIGKILL')
  await once(child, 'exit')
  await startHttp(t, port)
  await assert.rejects(callTool(agent, 'demo__echo', { message: 'lost' }), /next call connects afresh/)
  assert.equal((await callTool(agent, 'demo__echo', { message: 'back' })).text, 'Echo: back')
})
