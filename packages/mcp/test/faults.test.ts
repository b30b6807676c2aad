import assert from 'node:assert/strict'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { test } from 'node:test'
import { callTool, startModelServer, tempWorkspace } from '@tackle/testkit'
import { BIN, modelFlags, startTackle, tackle } from '../../cli/test/command.ts'
import { Vocabulary } from '../../policy/src/names.ts'
import { isNameOfTool } from '../src/names.ts'
import { fixture, isAlive, until, withServers } from './servers.ts'

const pidsIn = (workspace) => JSON.parse(workspace.read('pids.json'))
const posixOnly = { skip: process.platform === 'win32' && 'needs process groups' }

test('servers that fail or hang are reported with the cause, and the rest start', async (t) => {
  let authorization = ''
  const http = createServer((request, response) => {
    authorization = request.headers.authorization
    response.writeHead(401).end('bad token')
  })
  await once(http.listen(0, '127.0.0.1'), 'listening')
  t.after(() => http.close())
  const url = `http://127.0.0.1:${http.address().port}/`
  const faults = {
    missing: [{ command: 'no-such-program' }, /"no-such-program" was not found/],
    dies: [
      { command: process.execPath, args: ['-e', 'console.error("no token"); process.exit(7)'] },
      /code 7.*no token/,
    ],
    mute: [{ ...fixture('mute'), startTimeoutMs: 300 }, /did not answer within 0.3 s/],
    nowhere: [{ ...fixture(), cwd: 'nope' }, /nope is not a folder/],
    unset: [{ ...fixture(), env: { A: `$\{NOT_SET}` } }, /NOT_SET, which is not set/],
    locked: [{ url, headers: { Authorization: 'Bearer x' } }, /HTTP 401.*bad token/],
    header: [{ url, headers: { Authorization: 'a\nb' } }, /header "Authorization"/],
  }
  const servers = Object.fromEntries(Object.entries(faults).map(([name, [server]]) => [name, server]))
  const { agent, warnings } = await withServers(t, {
    ...servers,
    off: { ...fixture(), disabled: true },
    good: fixture(),
  })

  assert.equal(warnings.length, Object.keys(faults).length)
  for (const [index, [name, [, cause]]] of Object.entries(faults).entries()) {
    assert.match(warnings[index], cause)
    for (const { reason } of agent.explain([name, `${name}__post`])) assert.match(reason, cause)
  }
  assert.match(agent.explain(['off'])[0].reason, /is disabled/)
  assert.equal(authorization, 'Bearer x')
  await callTool(agent, 'good__pid')
})

test('a block that cannot be used as it was meant loses only its own server', async (t) => {
  const faults = [
    [{}, /a command or a url/],
    [{ command: 'x', headers: { a: 'b' } }, /takes no headers/],
    [{ ...fixture(), disabeld: true }, /Did you mean "disabled"/],
    [{ ...fixture(), blockedTools: ['pid'] }, /may restrict/],
    [{ url: 'http://mcp.invalid', oauth: { scop: 'read' } }, /Did you mean "scope"/],
    [{ type: 'ws', url: 'ws://127.0.0.1' }, /none of stdio, http and sse/],
  ]
  const servers = Object.fromEntries(faults.map(([block], index) => [`s${index}`, block]))
  const { agent, warnings, names } = await withServers(t, { ...servers, good: fixture() })
  for (const [index, [, cause]] of faults.entries()) {
    assert.match(warnings[index], cause)
    assert.match(agent.explain([`s${index}__pid`])[0].reason, cause)
  }
  assert.ok(names.length > 0 && names.every((name) => name.startsWith('good__')))
})

test('a server named like a tool or an alias stops the start, since a policy would allow it with the tool', async (t) => {
  for (const name of ['exec', 'Grep']) {
    await assert.rejects(withServers(t, { [name]: fixture() }), new RegExp(`Rename it, as in "${name}-mcp"`))
  }
  const { agent } = await withServers(t, {})
  const shipped = agent.mount.catalog.plugins.flatMap(({ tools }) => tools)
  const known = new Vocabulary(shipped, () => []).known().flatMap(({ names }) => names)
  assert.deepEqual(
    [...new Set(known.filter((name) => !isNameOfTool(name, shipped)))].sort(),
    ['browser', 'automations', 'view_image'].sort(),
  )
})

test('a tool is lost only for a fault at its root, and then alone', async (t) => {
  const { agent, names, warnings } = await withServers(t, { s: fixture('bad-tools') })
  assert.deepEqual([names.length, warnings.length], [9, 3])
  assert.match(agent.explain(['s__not_object'])[0].reason, /inputSchema.type/)
  for (const name of ['s__bad_type', 's__bad_ref', 's__bad_pattern']) await callTool(agent, name, { a: 'x' })
  assert.equal(
    (
      await callTool(
        agent,
        names.find((name) => name.includes('odd')),
      )
    ).text,
    'odd.name',
  )
})

test("a server's error is the call's, and structured content is checked against its schema", async (t) => {
  const { agent } = await withServers(t, { s: fixture() })
  assert.deepEqual((await agent.call('s__refuse')).error, { code: 'failed', message: 'no such channel' })
  assert.equal((await callTool(agent, 's__mirror', { child: { n: 1 } })).text, '{"child":{"n":1}}')
  assert.equal((await agent.call('s__mirror', { child: { n: 'one' } })).error.code, 'invalid_output')
})

test('patterns are left to the server, so that a slow one holds up nothing here', async (t) => {
  const { agent } = await withServers(t, { s: fixture('slow-patterns') })
  const nearMiss = `${'a'.repeat(100)}!`
  const args = { text: nearMiss, link: `http://${nearMiss}`, [nearMiss]: 1 }
  assert.deepEqual((await callTool(agent, 's__mirror', args)).value.data, args)
})

test('a server that crashes fails that call with its last words, and starts again for the next', async (t) => {
  const { agent } = await withServers(t, { s: fixture() })
  const before = (await callTool(agent, 's__pid')).text
  await assert.rejects(callTool(agent, 's__crash'), /exited with code 3.*out of cheese/)
  assert.notEqual((await callTool(agent, 's__pid')).text, before)
})

test('a call that times out is cancelled at the server', async (t) => {
  const { agent, workspace } = await withServers(t, { s: { ...fixture(), timeoutMs: 200 } })
  assert.equal((await agent.call('s__wait')).error.code, 'timeout')
  await until(() => existsSync(workspace.path('cancelled')))
})

test('read-only mode refuses a tool that is not trusted', async (t) => {
  const workspace = tempWorkspace(t, { 'ro.yml': 'plugins: [{ id: workspace, config: { readOnly: true } }]' })
  const { agent } = await withServers(t, { s: fixture() }, { workspace, preset: workspace.path('ro.yml') })
  assert.equal((await agent.call('s__pid')).error.code, 'denied')
})

test('closing ends a server and its child, though they ignore stdin and SIGTERM', posixOnly, async (t) => {
  const { agent, workspace } = await withServers(t, { s: fixture('stubborn') })
  assert.deepEqual(pidsIn(workspace).map(isAlive), [true, true])
  await agent.close()
  await until(() => !pidsIn(workspace).some(isAlive))
})

test('they end too when the harness is killed outright', posixOnly, async (t) => {
  const plugins = [{ id: 'mcp', name: '@tackle/mcp', config: { servers: { s: fixture('stubborn') } } }]
  const workspace = tempWorkspace(t, { 'p.yml': JSON.stringify({ plugins }) })
  const model = await startModelServer(t, [() => new Promise(() => {})])
  const { child } = startTackle(workspace, ['run', 'go', '--preset', './p.yml', ...modelFlags(model)])
  t.after(() => child.kill('SIGKILL'))
  await until(() => model.requests.length > 0)
  assert.deepEqual(pidsIn(workspace).map(isAlive), [true, true])
  child.kill('SIGKILL')
  await until(() => !pidsIn(workspace).some(isAlive))
})

test('a preset that serves itself to itself stops at a depth of three', async (t) => {
  const self = { command: process.execPath, args: [BIN, 'mcp', '--preset', './p.yml'], startTimeoutMs: 60_000 }
  const plugins = [
    { id: 'mcp', name: '@tackle/mcp', config: { servers: { self } } },
    { id: 'tool-grep', name: '@tackle/tool-grep' },
  ]
  const workspace = tempWorkspace(t, { 'p.yml': JSON.stringify({ plugins }) })
  const { stdout } = await tackle(workspace, ['tools', '--json', '--preset', './p.yml'])
  assert.deepEqual(
    JSON.parse(stdout)
      .map(({ name }) => name)
      .sort(),
    ['grep', 'self__grep', 'self__self__grep', 'self__self__self__grep'],
  )
})
