import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { callTool, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

async function serve(t, handle) {
  const requests = []
  const server = createServer((request, response) => requests.push(request) && handle(response, request))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const { port } = server.address()
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}/`, requests }
}

const sending =
  (type, body, headers = {}) =>
  (response) =>
    response.writeHead(200, { 'content-type': type, ...headers }).end(body)
const redirecting = (location) => (response) => response.writeHead(302, { location }).end()

async function fetchFrom(t, handle, config = {}) {
  const site = await serve(t, handle)
  const agent = await testAgent(t, { plugin, config: { allowPrivate: [site.host], ...config } })
  return { site, agent, result: await agent.call('web_fetch', { url: site.url }) }
}

test('an article comes as Markdown without its scripts and navigation', async (t) => {
  const html = `<!doctype html><html><head><title>Horses</title><script>alert(1)</script></head><body>
    <nav><a href="/login">Log in</a></nav><article><h2>Red Hare</h2><p>${'A fine horse, and a fast one. '.repeat(30)}
    <a href="more">More</a></p><pre><code class="language-js">ride()</code></pre>
    <table><thead><tr><th>Name</th><th>Speed</th></tr></thead><tbody><tr><td>Red Hare</td><td>1000</td></tr></tbody></table>
    </article></body></html>`
  const { site, result } = await fetchFrom(t, sending('text/html', gzipSync(html), { 'content-encoding': 'gzip' }))
  const { title, text } = result.value
  assert.equal(title, 'Horses')
  for (const part of [
    '## Red Hare',
    `[More](${site.url}more)`,
    '```js\nride()',
    '| --- | --- |\n| Red Hare | 1000 |',
  ]) {
    assert.ok(text.includes(part), `${part} in ${text}`)
  }
  assert.doesNotMatch(text, /alert|Log in/)
})

const GBK = Buffer.from('c8cbd6d0c2c0b2bca3acc2edd6d0b3e0cdc3', 'hex')
const CHARSETS = {
  'the header': ['text/plain; charset=GB2312', GBK],
  'a meta tag': [
    'text/html',
    Buffer.concat([Buffer.from('<meta http-equiv="Content-Type" content="text/html; charset=gbk"><p>'), GBK]),
  ],
  'a header that says UTF-16': ['text/plain; charset=utf-16le', Buffer.from('人中吕布，马中赤兔', 'utf16le')],
  'the bytes, when a meta tag says UTF-16': ['text/html', '<meta charset="utf-16"><p>人中吕布，马中赤兔'],
  'the bytes alone': ['text/plain', GBK],
  'a BOM, against the header': ['text/plain; charset=gbk', Buffer.from('\uFEFF人中吕布，马中赤兔')],
}

for (const [source, [type, body]] of Object.entries(CHARSETS)) {
  test(`the charset is taken from ${source}`, async (t) => {
    assert.equal((await fetchFrom(t, sending(type, body))).result.value.text, '人中吕布，马中赤兔')
  })
}

const TEXTS = {
  'Latin-1 is read as browsers read it': ['text/plain; charset=iso-8859-1', Buffer.from('93809420e9', 'hex'), '“€” é'],
  'a meta tag in other text is only text': ['application/json', '"<meta charset=gbk>吕布"', '"<meta charset=gbk>吕布"'],
  'a bare pre is code': ['text/html', '<pre>a_b  = *c</pre>', '```\na_b  = *c\n```'],
}

for (const [sentence, [type, body, text]] of Object.entries(TEXTS)) {
  test(sentence, async (t) => assert.equal((await fetchFrom(t, sending(type, body))).result.value.text, text))
}

test('a long page is paged from one download, with nothing lost', async (t) => {
  const whole = `x${'🐎'.repeat(25_000)}`
  const { site, agent, result } = await fetchFrom(t, sending('text/plain; charset=utf-8', whole))
  let { text, nextOffset } = result.value
  while (nextOffset !== null) {
    const { value } = await callTool(agent, 'web_fetch', { url: site.url, offset: nextOffset })
    assert.ok(value.text.isWellFormed())
    text += value.text
    nextOffset = value.nextOffset
  }
  assert.ok(text === whole && site.requests.length === 1)
})

test('a body is bounded after decompression', async (t) => {
  const bomb = sending('text/plain', gzipSync(Buffer.alloc(20_000_000, 'a')), { 'content-encoding': 'gzip' })
  const { value } = (await fetchFrom(t, bomb, { maxBytes: 1000 })).result
  assert.deepEqual([value.text.length, value.isCut], [1000, true])
})

const FAILURES = {
  'a server that never answers': [() => {}, /timed out/, { timeoutMs: 300 }],
  'a loop of redirects': [redirecting('/again'), /redirects more than 5 times/],
  'a redirect to a file': [redirecting('file:///notes.txt'), /not a web address/],
  'a 404': [(response) => response.writeHead(404).end(), /answered 404/],
  'a corrupt body': [sending('text/plain', 'abc', { 'content-encoding': 'gzip' }), /broke off or is corrupt/],
  'a PDF': [sending('application/pdf', '%PDF-1.7'), /is not text/],
}

for (const [failure, [handle, clue, config]] of Object.entries(FAILURES)) {
  test(`${failure} is a clear error`, async (t) => {
    assert.match((await fetchFrom(t, handle, config)).result.error.message, clue)
  })
}

test('loopback is refused without an allow, under any name, before any connection', async (t) => {
  const site = await serve(t, sending('text/plain', 'private'))
  const agent = await testAgent(t, { plugin })
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
    const { error } = await agent.call('web_fetch', { url: `http://${host}:${site.port}/` })
    assert.equal(error.code, 'denied')
    assert.match(error.message, /allowPrivate/)
  }
  assert.equal(site.requests.length, 0)
})

test('a redirect is checked like the first address', async (t) => {
  const inner = await serve(t, sending('text/plain', 'private'))
  assert.equal((await fetchFrom(t, redirecting(inner.url))).result.error.code, 'denied')
  assert.equal(inner.requests.length, 0)
})

test('a redirect to another host is asked about', async (t) => {
  const inner = await serve(t, sending('text/plain', 'arrived'))
  const outer = await serve(t, redirecting(`http://localhost:${inner.port}/`))
  const answers = [{ choice: 'once' }, { choice: 'no' }, { choice: 'once' }, { choice: 'once' }]
  const agent = await testAgent(t, { plugin, config: { allowPrivate: ['127.0.0.1'] }, answer: () => answers.shift() })
  assert.equal((await agent.call('web_fetch', { url: outer.url })).error.code, 'not_approved')
  assert.equal((await callTool(agent, 'web_fetch', { url: outer.url })).value.text, 'arrived')
})

const RESULTS = JSON.stringify({
  results: [1, 2, 3].map((n) => ({ title: `T${n}`, url: `https://example.com/${n}`, content: `C${n}` })),
})

test('SearXNG is asked for JSON, and a 403 names the setting', async (t) => {
  let status = 200
  const site = await serve(t, (response) => response.writeHead(status).end(RESULTS))
  const agent = await testAgent(t, { plugin, config: { search: { backend: 'searxng', url: site.url } } })
  const { text } = await callTool(agent, 'web_search', { query: '吕布 & co', count: 2 })
  assert.equal(text, '1. T1 <https://example.com/1>\nC1\n\n2. T2 <https://example.com/2>\nC2')
  assert.equal(site.requests[0].url, '/search?q=%E5%90%95%E5%B8%83+%26+co&format=json')
  status = 403
  assert.match((await agent.call('web_search', { query: 'x' })).error.message, /search\.formats/)
})

test('Tavily gets the query, the count and the key', async (t) => {
  process.env.TEST_TAVILY_KEY = 'tvly-test'
  const bodies = []
  const site = await serve(t, async (response, request) => bodies.push(await json(request)) && response.end(RESULTS))
  const search = { backend: 'tavily', url: site.url, keyVariable: 'TEST_TAVILY_KEY' }
  const { value } = await callTool(await testAgent(t, { plugin, config: { search } }), 'web_search', {
    query: 'horses',
  })
  assert.deepEqual([value.results.length, bodies], [3, [{ query: 'horses', max_results: 5 }]])
  assert.equal(site.requests[0].headers.authorization, 'Bearer tvly-test')
})

test('without a backend or its key web_search is absent, and why says so', async (t) => {
  const why = async (config) => (await testAgent(t, { plugin, config })).explain(['web_search'])[0].reason
  assert.match(await why({}), /no search backend/)
  assert.match(await why({ search: { backend: 'tavily', keyVariable: 'UNSET_KEY' } }), /Set UNSET_KEY/)
})

test("a backend's failure is told with its cause, and never passes for no results", async (t) => {
  process.env.TEST_TAVILY_KEY = 'tvly-test'
  const search = async (backend, status, body) => {
    const { url } = await serve(t, (response) => response.writeHead(status).end(JSON.stringify(body)))
    const config = { search: { backend, url, ...(backend === 'tavily' && { keyVariable: 'TEST_TAVILY_KEY' }) } }
    return (await (await testAgent(t, { plugin, config })).call('web_search', { query: 'x' })).content[0].text
  }
  const failed = { unresponsive_engines: [['bing', 'CAPTCHA']] }
  assert.match(await search('searxng', 200, { results: [], ...failed }), /^Error.*bing \(CAPTCHA\)/)
  assert.match(await search('searxng', 200, { ...JSON.parse(RESULTS), ...failed }), /^1\. T1.*bing \(CAPTCHA\)/s)
  assert.match(await search('searxng', 429, 'Too many'), /limiter/)
  assert.match(await search('tavily', 400, { detail: { error: 'Shorten it' } }), /400 \(Shorten it\)/)
})
