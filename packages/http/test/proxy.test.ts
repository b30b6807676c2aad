import assert from 'node:assert/strict'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { proxyFor, send } from '../src/index.ts'
import { raw, setEnv, wireServer } from './wire-server.ts'

const get = (url, more = {}) =>
  send(new URL(url), { method: 'GET', headers: { 'x-key': 'secret' }, signal: new AbortController().signal, ...more })

function useProxy(t, origin) {
  setEnv(t, { http_proxy: origin, https_proxy: origin, no_proxy: undefined, NO_PROXY: undefined })
}

test('each scheme has its own proxy, and loopback has none', () => {
  const env = { HTTP_PROXY: 'plain.test:1', https_proxy: 'http://secure.test:2' }
  assert.equal(proxyFor(new URL('http://api.test'), env).href, 'http://plain.test:1/')
  assert.equal(proxyFor(new URL('https://api.test'), env).href, 'http://secure.test:2/')
  for (const host of ['localhost', '127.0.0.2', '[::1]'])
    assert.equal(proxyFor(new URL(`http://${host}`), env), undefined)
})

test('NO_PROXY takes names, suffixes, ports and ranges', () => {
  const env = { HTTPS_PROXY: 'proxy.test', NO_PROXY: 'a.test, .B.test,*.c.test d.test:8443,10.0.0.0/8,fd00::1' }
  const isDirect = (host) => proxyFor(new URL(`https://${host}`), env) === undefined
  const direct = ['a.test', 'x.a.test', 'b.test', 'x.c.test', 'd.test:8443', '10.1.2.3', '[fd00::1]']
  assert.deepEqual([...direct, 'aa.test', 'd.test', '11.0.0.1'].filter(isDirect), direct)
  assert.equal(proxyFor(new URL('https://a.test'), { ...env, NO_PROXY: '*' }), undefined)
})

test('a proxy of another kind is refused without showing its password', () => {
  assert.throws(
    () => proxyFor(new URL('https://api.test'), { ALL_PROXY: 'socks5://me:hunter2@proxy.test' }),
    ({ message }) => message.includes('ALL_PROXY') && !message.includes('hunter2'),
  )
})

test('an HTTP request goes to the proxy, with its login', async (t) => {
  const proxy = await wireServer(t, raw('proxied'))
  useProxy(t, proxy.origin.replace('//', '//me:pw@'))
  assert.equal(await text(await get('http://api.test/v1')), 'proxied')
  assert.equal(proxy.requests[0].path, 'http://api.test/v1')
  assert.equal(proxy.requests[0].headers['proxy-authorization'], `Basic ${btoa('me:pw')}`)
})

test('a body in pieces reaches the proxy whole', async (t) => {
  const proxy = await wireServer(t, raw('proxied'))
  useProxy(t, proxy.origin)
  const body = ['{"a":', '"吕布"', '}'].map((piece) => Buffer.from(piece))
  assert.equal(await text(await get('http://api.test/v1', { method: 'POST', body })), 'proxied')
  assert.deepEqual(proxy.requests[0].body, { a: '吕布' })
})

test('an HTTPS request asks for a tunnel, and shows the proxy none of its headers', async (t) => {
  const proxy = await wireServer(t, [])
  const tunnels = []
  proxy.server.on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers['x-key']])
    socket.end('HTTP/1.1 407 Login\r\ncontent-length: 0\r\n\r\n')
  })
  useProxy(t, proxy.origin)
  assert.equal((await get('https://api.test/v1')).resume().statusCode, 407)
  assert.deepEqual(tunnels, [['api.test:443', undefined]])
})

test('a wait for a silent proxy can be cancelled', async (t) => {
  const proxy = await wireServer(t, [])
  const controller = new AbortController()
  proxy.server.on('connect', (_request, socket) => {
    t.after(() => socket.destroy())
    controller.abort()
  })
  useProxy(t, proxy.origin)
  await assert.rejects(get('https://api.test/v1', { signal: controller.signal }), { name: 'AbortError' })
})

test("a caller's lookup is asked for every request", async (t) => {
  const { origin } = await wireServer(t, raw('direct'))
  let lookups = 0
  const lookup = (_host, { all }, done) => {
    lookups++
    done(null, all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4)
  }
  for (const _ of [1, 2]) await text(await get(origin.replace('127.0.0.1', 'localhost'), { lookup }))
  assert.equal(lookups, 2)
})
