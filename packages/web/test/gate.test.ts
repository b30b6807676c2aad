import assert from 'node:assert/strict'
import { once } from 'node:events'
import { chmodSync, existsSync } from 'node:fs'
import { request } from 'node:http'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { startTackle, tackle } from '../../cli/test/command.ts'
import { startWeb, until } from './rig.ts'

const ROUTES = [
  'GET /info',
  'POST /reload',
  'GET /presets/standard',
  'POST /presets/standard/calls',
  'GET /sessions',
  'POST /sessions',
  'POST /demo',
  'GET /sessions/x/events',
  'GET /sessions/x/commands',
  ...['messages', 'answers', 'stop', 'commands', 'release'].map((action) => `POST /sessions/x/${action}`),
]

async function statusOf(url, options, chunks = []) {
  const outgoing = request(url, { ...options, agent: false, headers: { connection: 'keep-alive', ...options.headers } })
  for (const chunk of chunks) outgoing.write(chunk)
  const [response] = await once(outgoing.end(), 'response')
  outgoing.on('error', () => {}).destroy()
  return response.statusCode
}

test('the server guards every request', async (t) => {
  const web = await startWeb(t, { preset: 'minimal' })
  const { origin, headers } = web

  await t.test('each route needs the token', async () => {
    for (const route of ROUTES) {
      const [method, path] = route.split(' ')
      for (const wrong of [{}, { authorization: `${headers.authorization.slice(0, -1)}!` }]) {
        assert.equal(await statusOf(`${origin}/api${path}`, { method, headers: wrong }), 401, route)
      }
    }
  })

  await t.test('another Host or Origin is refused, even with the token', async () => {
    const { port } = new URL(origin)
    const withHeaders = (more, path = '/api/info') => statusOf(origin + path, { headers: { ...headers, ...more } })
    assert.equal(await withHeaders({ origin }), 200)
    assert.equal(await withHeaders({ host: `localhost:${port}` }), 200)
    assert.equal(await withHeaders({ host: `other.invalid:${port}` }), 403)
    assert.equal(await withHeaders({ host: `other.invalid:${port}` }, '/'), 403)
    for (const other of ['http://other.invalid', 'null', 'http://127.0.0.1:1']) {
      assert.equal(await withHeaders({ origin: other }), 403)
    }
  })

  await t.test('the page has a strict content policy, and does not hold the token', async () => {
    const response = await fetch(origin)
    const policy = response.headers.get('content-security-policy')
    assert.match(policy, /default-src 'none'; script-src 'self'/)
    assert.doesNotMatch(policy, /unsafe|\*|http/)
    assert.ok(!(await response.text()).includes(headers.authorization.slice(7)))
  })

  await t.test('a body over the limit is refused, whether or not it gives its length', async () => {
    const { status, error } = await web.post('/sessions', { text: 'x'.repeat(1024 * 1024) })
    assert.deepEqual([status, error.code], [413, 'too_large'])
    const chunks = Array(17).fill('x'.repeat(65_536))
    assert.equal(await statusOf(`${origin}/api/sessions`, { method: 'POST', headers }, chunks), 413)
  })

  await t.test('a bad request is told what is wrong with it, and starts nothing', async () => {
    assert.match((await web.post('/sessions', { text: ' ' })).error.message, /text: must not be empty/)
    assert.match((await web.post('/sessions', { text: 'Go.', confine: false })).error.message, /"confine"/)
    assert.match((await web.post('/sessions', { text: 'Go.', model: 'nobody/x' })).error.message, /nobody/)
    assert.equal(await statusOf(`${origin}/api/sessions`, { method: 'POST', headers }, ['{']), 400)
    assert.equal((await web.get('/presets/%E0')).status, 400)
    assert.equal((await web.get('/sessions/missing/events')).status, 404)
    assert.equal((await web.get('/missing')).status, 404)
    assert.deepEqual((await web.get('/sessions')).sessions, [])
  })

  await t.test('a port that is in use is an error that says what to do', async (t) => {
    await assert.rejects(startWeb(t, { preset: 'base', port: Number(new URL(origin).port) }), /in use.*--port 0/)
  })
})

test('the built command prints its address, opens it, serves the page and ends on Ctrl-C', async (t) => {
  const workspace = tempWorkspace(t)
  workspace.write({ browser: '#!/bin/sh\necho "$1" > opening && mv opening opened\n' })
  chmodSync(workspace.path('browser'), 0o755)
  const env = { BROWSER: workspace.path('browser') }
  const { child, output, done } = startTackle(workspace, ['web', '--port', '0'], { env })
  t.after(() => child.kill())
  await until(() => output.stdout.includes('\n') && existsSync(workspace.path('opened')))
  assert.match(output.stdout, /^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{43}\n$/)
  assert.equal(String(workspace.read('opened')), output.stdout)
  for (const path of ['/', '/web-page.js', '/web-page.css', '/web-icon.svg']) {
    assert.ok((await (await fetch(new URL(path, output.stdout))).text()).length > 100, path)
  }
  child.kill('SIGINT')
  assert.equal((await done).code, 130)
})

test('a broken --preset stops the start', async (t) => {
  const workspace = tempWorkspace(t, { 'my.yml': 'extends: minimul\n' })
  const { code, stdout, stderr } = await tackle(workspace, ['web', '--port', '0', '--no-open', '--preset', 'my.yml'])
  assert.deepEqual([code, stdout], [2, ''])
  assert.match(stderr, /my\.yml:1.*minimal/)
})
