import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { test } from 'node:test'
import { callTool, startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { until } from '../../channels/test/rig.ts'
import { modelFlags, startTackle } from '../../cli/test/command.ts'
import { findBrowser } from '../src/find-browser.ts'

const needs = { skip: !process.env.CI && !findBrowser() && 'no Chromium is installed' }

/** A site with a page for each path. It counts every connection, whatever is spoken on it. */
async function startSite(t, pages = {}) {
  const site = { connections: 0 }
  const server = createServer((request, response) => {
    const page = pages[request.url.split('?')[0]] ?? ''
    if (page.startsWith('http:')) response.writeHead(302, { location: page }).end()
    else response.setHeader('content-type', 'text/html; charset=utf-8').end(page)
  })
  server.on('connection', () => site.connections++)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const host = `127.0.0.1:${server.address().port}`
  return Object.assign(site, { host, url: `http://${host}` })
}

function presetWith(t, allowed, rows = []) {
  const config = { allowPrivate: allowed.map(({ host }) => host), timeoutMs: 180_000 }
  const plugins = [{ name: '@tackle/tool-browser', config }, ...rows]
  return tempWorkspace(t, { 'my.yml': JSON.stringify({ extends: 'base', plugins }) })
}

async function openBrowser(t, allowed, { rows = [], ...options } = {}) {
  const workspace = presetWith(t, allowed, rows)
  const agent = await testAgent(t, { workspace, preset: workspace.path('my.yml'), ...options })
  const act = async (action, args = {}) => (await callTool(agent, 'browser', { action, ...args })).text
  const fail = async (action, args = {}) => (await agent.call('browser', { action, ...args })).error
  return { agent, act, fail }
}

const refOf = (snapshot, name) => new RegExp(`"${name}".*?\\[ref=(\\w+)`).exec(snapshot)[1]

test('a form is filled and sent, and a ref from the page before fails at once', needs, async (t) => {
  const form = `<title>Form</title><form action="/done"><input aria-label="名字" name="who">
    <select aria-label="size" name="size"><option>S<option>L</select></form>
    <a href="/long" target="_blank">more</a>
    <button onclick="this.textContent = confirm('Sure?') ? 'deleted' : 'delete'">delete</button>`
  const long = Array.from({ length: 900 }, (_, index) => `<p>row ${index}.</p>`).join('')
  const site = await startSite(t, { '/': form, '/done': '<h1>Thanks</h1>', '/long': long })
  const { agent, act, fail } = await openBrowser(t, [site])
  assert.match((await fail('snapshot')).message, /No page is open/)

  let page = await act('open', { url: site.url })
  const name = refOf(page, '名字')
  assert.match(await act('click', { ref: refOf(page, 'delete') }), /"Sure\?"\. It was refused/)
  assert.match(await act('click', { ref: refOf(page, 'delete'), text: 'accept' }), /button "deleted"/)
  await act('type', { ref: name, text: '吕布' })
  await act('select', { ref: refOf(page, 'size'), text: 'L' })
  await act('press', { ref: name, text: 'Enter' })
  page = await until(async () => /.*\n.*Thanks/.exec(await act('snapshot')))
  assert.ok(page.input.includes(`who=${encodeURIComponent('吕布')}&size=L`))
  assert.match((await fail('click', { ref: name })).message, /stale/)

  await act('back')
  page = await until(async () => /link "more"/.exec(await act('snapshot')))
  await act('click', { ref: refOf(page.input, 'more') })
  page = await until(async () => /text "(\d+)"/.exec(await act('scroll')))
  assert.ok(Buffer.byteLength(page.input) < 13_000)
  assert.doesNotMatch(await act('snapshot', { text: page[1] }), /row 0\./)
  assert.match(await act('tabs', { text: '1' }), /^Tab 1 \(current\): Form.*\nTab 2:/)
  assert.equal((await agent.call('browser', { action: 'screenshot' })).content[1].mimeType, 'image/jpeg')
  await act('close')
  assert.match((await fail('snapshot')).message, /No page is open/)
})

test('no request of a page reaches a private, denied or unapproved host', needs, async (t) => {
  const [hidden, denied, refused, approved] = await Promise.all([1, 2, 3, 4].map(() => startSite(t)))
  const reach = ({ url, host }) => `<img src="${url}/a"><iframe src="${url}/b"></iframe><script>
    fetch('${url}/c'); new WebSocket('ws://${host}/d'); navigator.sendBeacon('https://${host}/e')
    new Worker(URL.createObjectURL(new Blob(["fetch('${url}/f')"])))</script>`
  const pages = { '/': [hidden, denied, refused, approved].map(reach).join(''), '/away': hidden.url }
  const site = await startSite(t, pages)
  const asked = []
  const answer = ({ text }) => asked.push(text) && { choice: text.includes(refused.host) ? 'no' : 'once' }
  const rows = [{ id: 'approval', config: { deny: { hosts: [denied.host] } } }]
  const { act, fail } = await openBrowser(t, [site, denied, refused, approved], { rows, answer })

  const page = await act('open', { url: site.url })
  assert.match(page, new RegExp(`Not loaded: ${hidden.host} .*not a public address`))
  assert.match(page, /Not loaded: The deny rule/)
  assert.match((await fail('open', { url: `${site.url}/away` })).message, /not a public address/)
  assert.equal((await fail('open', { url: hidden.url })).code, 'denied')
  assert.equal((await fail('open', { url: 'file:///notes.txt' })).code, 'denied')
  assert.deepEqual(
    [hidden, denied, refused].map(({ connections }) => connections),
    [0, 0, 0],
  )
  assert.ok(approved.connections > 0)
  assert.equal(asked.filter((text) => text.includes(approved.host)).length, 1)
  assert.deepEqual(
    asked.filter((text) => !text.includes('127.0.0.1')),
    [],
  )
})

test('the browser tells no other host of a form', needs, async (t) => {
  const form = `<form action="/done"><input aria-label="email" name="email"><input name="address">
    <input aria-label="secret" name="secret" type="password"><button>Sign in</button></form>`
  const site = await startSite(t, { '/': form, '/done': '<h1>Thanks</h1>' })
  const others = []
  const answer = ({ text }) => {
    if (text.includes(site.host)) return { choice: 'once' }
    others.push(text)
    return { choice: 'no' }
  }
  const { act } = await openBrowser(t, [site], { answer })
  const page = await act('open', { url: site.url })
  await act('type', { ref: refOf(page, 'email'), text: 'me@example.com' })
  await act('type', { ref: refOf(page, 'secret'), text: 'oats and barley' })
  await act('click', { ref: refOf(page, 'Sign in') })
  await until(async () => /Thanks/.test(await act('snapshot')))
  assert.deepEqual(others, [])
})

test("read-only mode looks and does not click, at hosts that web_fetch's list allows", needs, async (t) => {
  const site = await startSite(t, { '/': '<button>buy</button>' })
  const rows = [
    { id: 'workspace', config: { readOnly: true } },
    { name: '@tackle/tool-web', config: { allowPrivate: [site.host] } },
  ]
  const { act, fail } = await openBrowser(t, [], { rows })
  assert.equal((await fail('click', { ref: refOf(await act('open', { url: site.url }), 'buy') })).code, 'denied')
})

test('plan mode looks, and gives the page no input', needs, async (t) => {
  const site = await startSite(t, { '/': '<button>buy</button>' })
  const { agent, act, fail } = await openBrowser(t, [site])
  agent.preamble.logPlanning(true)
  const ref = refOf(await act('open', { url: site.url }), 'buy')
  for (const action of ['click', 'type', 'select', 'press']) {
    assert.equal((await fail(action, { ref, text: 'Enter' })).code, 'denied', action)
  }
})

test('no browser outlives a killed tackle', needs, async (t) => {
  const site = await startSite(t)
  const workspace = presetWith(t, [site])
  const open = { calls: [{ name: 'browser', args: { action: 'open', url: site.url } }] }
  const model = await startModelServer(t, [open, () => new Promise(() => {})])
  const env = { TMPDIR: workspace.cwd }
  const { child, done } = startTackle(workspace, ['run', 'look', '--yes', '--preset', 'my.yml', ...modelFlags(model)], {
    env,
  })
  t.after(() => child.kill('SIGKILL'))
  await until(() => model.requests.length === 2)
  const isRunning = () =>
    execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' }).includes(`--user-data-dir=${workspace.cwd}`)
  assert.ok(isRunning(), JSON.stringify(model.requests[1].body.messages.at(-1)))
  child.kill('SIGKILL')
  await done
  await until(() => !isRunning())
})
