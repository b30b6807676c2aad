import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readdirSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { logIn, logOut } from '../src/auth/login.ts'
import { withServers } from './servers.ts'

/** An MCP server that is its own authorization server. Its one tool gives back the token. A refresh token works once. */
async function startGuarded(t) {
  const site = { token: undefined, issued: 0, canRefresh: true, paths: [] }
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, site.origin)
    const body = await text(request)
    const json = (value, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
    site.paths.push(url.pathname)
    if (url.pathname === '/register') return json({ ...JSON.parse(body), client_id: 'client' }, 201)
    if (url.pathname === '/token') {
      const refresh = new URLSearchParams(body).get('refresh_token')
      if (refresh && (!site.canRefresh || refresh !== `refresh-token-number-${site.issued}`)) {
        return json({ error: 'invalid_grant' }, 400)
      }
      site.token = `access-token-number-${++site.issued}`
      return json({
        access_token: site.token,
        token_type: 'Bearer',
        refresh_token: `refresh-token-number-${site.issued}`,
      })
    }
    if (url.pathname.includes('oauth-protected-resource')) {
      const scopes_supported = ['read', 'write']
      return json({ resource: `${site.origin}/mcp`, authorization_servers: [site.origin], scopes_supported })
    }
    if (url.pathname !== '/mcp') return json({}, 404)
    if (!site.isOpen && request.headers.authorization !== `Bearer ${site.token}`) return json({}, 401)
    if (request.method !== 'POST') return json({}, 405)
    const { id, method } = JSON.parse(body)
    if (site.lacks && method === 'tools/call') {
      response.setHeader('www-authenticate', `Bearer error="insufficient_scope", scope="${site.lacks}"`)
      return json({}, 403)
    }
    const results = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 's', version: '1' },
      },
      'tools/list': {
        tools: [{ name: 'token', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }],
      },
      'tools/call': { content: [{ type: 'text', text: String(site.token) }] },
    }
    if (id === undefined) return response.writeHead(202).end()
    return results[method] ? json({ jsonrpc: '2.0', id, result: results[method] }) : json({}, 500)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  return Object.assign(site, { origin: `http://127.0.0.1:${server.address().port}` })
}

/** Plays the browser, which first comes back with a stranger's answer. */
const consenting = (answer) => ({
  signal: new AbortController().signal,
  async show({ searchParams }) {
    const back = searchParams.get('redirect_uri')
    assert.equal((await fetch(`${back}?error=forged&state=other`)).status, 400)
    await fetch(`${back}?${answer}&state=${searchParams.get('state')}`)
  },
})

test('a login is asked for, kept like a key, refreshed, and forgotten', async (t) => {
  const site = await startGuarded(t)
  const workspace = tempWorkspace(t)
  const start = () => withServers(t, { s: { url: `${site.origin}/mcp` } }, { workspace })
  const first = await start()
  const { ctx } = first.agent.mount
  assert.match(first.warnings.join(), /"tackle mcp login s", with the same --preset/)
  assert.deepEqual(site.paths, ['/mcp'], 'a client was registered unasked')

  await assert.rejects(logIn(ctx, 's', consenting('error=denied&error_description=No+seat')), /\(denied: No seat\)/)
  await logIn(ctx, 's', consenting('code=abc'))
  const folder = join(workspace.home, 'credentials', 'mcp')
  const file = join(folder, readdirSync(folder)[0])
  assert.ok(ctx.get('workspace').isProtected(file))
  if (process.platform !== 'win32') assert.equal(statSync(file).mode & 0o777, 0o600)

  const { agent } = await start()
  site.token = 'expired'
  assert.equal((await callTool(agent, 's__token')).value.text, 'access-token-number-2')
  assert.doesNotMatch(JSON.stringify(agent.session.events), /access-token-number/)

  Object.assign(site, { token: 'expired', canRefresh: false })
  await assert.rejects(callTool(agent, 's__token'), /"tackle mcp login s"/)
  assert.deepEqual([logOut(ctx, 's'), readdirSync(folder)], [true, []])
})

async function loggedIn(t, more) {
  const site = await startGuarded(t)
  const workspace = tempWorkspace(t)
  const start = () => withServers(t, { s: { url: `${site.origin}/mcp`, ...more } }, { workspace })
  const { ctx } = (await start()).agent.mount
  const scopes = []
  const { signal, show } = consenting('code=abc')
  const consent = (url) => scopes.push(url.searchParams.get('scope')) && show(url)
  const login = () => logIn(ctx, 's', { signal, show: consent })
  await login()
  return { site, login, scopes, agent: (await start()).agent }
}

test('calls that find the token expired at once keep the login', async (t) => {
  const { site, agent } = await loggedIn(t, { trustReadOnlyHints: true })
  site.token = 'expired'
  await Promise.all([1, 2, 3].map(() => callTool(agent, 's__token')))
  assert.equal((await callTool(agent, 's__token')).value.text, site.token)
})

test('a login asks for no more than the configured scopes, also after it has run out', async (t) => {
  const { site, agent, login, scopes } = await loggedIn(t, { oauth: { enabled: true, scopes: ['read'] } })
  Object.assign(site, { token: 'expired', canRefresh: false })
  await assert.rejects(callTool(agent, 's__token'), /only the scopes under its "oauth".*mcp login/)
  await login()
  assert.deepEqual(scopes, ['read', 'read'])
})

test('a login for a wider scope keeps the earlier ones, though no token named them', async (t) => {
  const { site, agent, login, scopes } = await loggedIn(t)
  site.token = 'expired'
  await callTool(agent, 's__token')
  site.lacks = 'admin'
  await assert.rejects(callTool(agent, 's__token'), /mcp login/)
  await login()
  assert.deepEqual(scopes, ['read write', 'read write admin'])
})

test('an HTTP server is reached through the proxy of the environment', async (t) => {
  const proxy = Object.assign(await startGuarded(t), { isOpen: true })
  const { http_proxy, no_proxy } = process.env
  Object.assign(process.env, { http_proxy: proxy.origin, no_proxy: 'localhost' })
  t.after(() => Object.assign(process.env, { http_proxy: http_proxy ?? '', no_proxy: no_proxy ?? '' }))
  const { names, warnings } = await withServers(t, { s: { url: 'http://mcp.invalid/mcp' } })
  assert.deepEqual([names, warnings], [['s__token'], []])
})
