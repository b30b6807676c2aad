import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { reviewTrust } from '../../catalog/src/index.ts'
import { usableSchema } from '../src/client/schema.ts'
import { withStructured } from '../src/client/structured.ts'
import { givenServers } from '../src/index.ts'
import { settle } from '../src/settle.ts'
import { fixture, until, withServers } from './servers.ts'

const call = (name, args = {}) => ({ calls: [{ name, args }] })
const eventsOf = (agent, type) => agent.session.events.filter((event) => event.type === type)

function denying(t, ...deny) {
  const workspace = tempWorkspace(t, { 'policy.json': JSON.stringify({ tools: { deny } }) })
  return { workspace, policy: workspace.path('policy.json') }
}

test("other clients' keys are read, and approve nothing", async (t) => {
  const theirs = { transportType: 'stdio', enabled: true, alwaysAllow: ['pid'], autoApprove: [], icon: 'x', env: null }
  const servers = { s: { ...fixture(), ...theirs, disabledTools: ['crash'] }, off: { enabled: false } }
  const { agent, warnings, asked, names } = await withServers(t, servers)
  await callTool(agent, 's__pid')
  assert.deepEqual([asked, names.includes('s__crash'), warnings.length], [['s__pid'], false, 2])
  assert.match(warnings.join(), /"alwaysAllow" approves nothing.*"icon".*ignored/)
})

test('timeout is in seconds below 1,000, and else in milliseconds', () => {
  const limitOf = (timeout) => settle({ command: 'x', timeout }, assert.fail).config.timeoutMs
  assert.deepEqual([90, 999, 1000, 60_000].map(limitOf), [90_000, 999_000, 1000, 60_000])
})

test("a server's instructions reach a model that may use it, and no other", async (t) => {
  const steps = [({ system }) => ({ text: system })]
  const servers = { shop: { ...fixture(), description: 'Our shop.' }, bank: fixture() }
  const { agent } = await withServers(t, servers, { steps, ...denying(t, 'bank') })
  const { text } = await agent.send('go').result
  assert.match(text, /shop__\*:\nOur shop\.\nLook first\.$/)
  assert.doesNotMatch(text, /bank/)
})

test('structured content is added unless the text repeats it', () => {
  const data = { orders: ['order-17'], note: 'a "b"' }
  assert.equal(withStructured('Found one.', data), `Found one.\n${JSON.stringify(data)}`)
  for (const text of [JSON.stringify(data, null, 2), 'order-17: a "b"']) assert.equal(withStructured(text, data), text)
})

test('a schema keeps all that can be checked, and loses the rest', () => {
  const cases = [
    [{ type: 'string', pattern: '^[a-z\\_\\:]+$' }, { type: 'string' }],
    [{ pattern: '(?i)a', description: null }, {}],
    [{ not: { pattern: '^a' }, if: { const: 1 } }, { if: { const: 1 } }],
    [{ oneOf: [{ pattern: '^a' }, { pattern: '^b' }] }, { anyOf: [{}, {}] }],
    [{ items: [{}, { $ref: '#/properties/id/items/0' }] }, { prefixItems: [{}, {}], items: {} }],
    [{ nullable: true }, {}],
    [{ type: 'string', nullable: true }, { type: ['string', 'null'] }],
    [true, {}],
    [{ type: 'int', required: true, minimum: 0, exclusiveMinimum: true }, { minimum: 0 }],
    [{ items: [true] }, { prefixItems: [{}], items: {} }],
    [{ $ref: 'other.json#/a' }, {}],
    [{ $ref: '#/properties/id' }, { $ref: '#/properties/id' }],
    [{ patternProperties: { '(?i)a': {} }, additionalProperties: false }, { additionalProperties: true }],
  ]
  for (const [given, expected] of cases)
    assert.deepEqual(usableSchema({ properties: { id: given } }).properties.id, expected)
})

test('a server of the revision 2026-07-28 is used, and followed as it changes', async (t) => {
  const args = [fileURLToPath(new URL('modern-server.mjs', import.meta.url))]
  const { agent } = await withServers(t, { s: { command: process.execPath, args, startTimeoutMs: 120_000 } })
  await callTool(agent, 's__grow')
  await until(() => agent.wireSchemas().length === 2)
  assert.equal((await callTool(agent, 's__grown')).text, 'I am new.')
})

test('a change to a short list is a logged reset, in the same turn', async (t) => {
  const steps = [call('s__switch'), call('s__fresh'), { text: 'done' }]
  const { agent } = await withServers(t, { s: fixture('changing') }, { steps })
  await agent.send('go').result
  const lists = eventsOf(agent, 'context').map(({ tools }) => tools.at(-1).name)
  assert.deepEqual(lists, ['s__switch', 's__fresh'])
  assert.ok(eventsOf(agent, 'result').every(({ ok }) => ok))
})

test('a change to a long list is a notice, and the tool list stays', async (t) => {
  const steps = [call('mcp_call', { tool: 's__switch' }), call('mcp_call', { tool: 's__fresh' }), { text: 'done' }]
  const { agent } = await withServers(t, { s: fixture('many', 'changing') }, { steps })
  await agent.send('go').result
  assert.equal(eventsOf(agent, 'context').length, 1)
  assert.match(eventsOf(agent, 'notice').at(-1).text, /New: s__fresh\. Gone: s__switch\./)
  assert.ok(eventsOf(agent, 'result').every(({ ok }) => ok))
})

test('300 tools are found and called through two, under the same policy and questions', async (t) => {
  const { agent, names, asked } = await withServers(t, { s: fixture('many') }, denying(t, 's__ledger_7'))
  assert.deepEqual(names, ['mcp_search', 'mcp_call'])
  assert.ok(JSON.stringify(agent.wireSchemas()).length < 1000)
  const search = async (query) => (await callTool(agent, 'mcp_search', { query })).text
  for (const query of ['refund orders', '我要退款', 's__refund_order']) {
    assert.match(await search(query), /^{"name":"s__refund_order".*"required":\["id"\]/)
  }
  for (const query of ['s__ledger_7', '']) assert.doesNotMatch(await search(query), /s__ledger_7\b/)

  const through = (tool, args) => agent.call('mcp_call', { tool, arguments: args })
  assert.equal((await through('s__refund_order', { id: 1 })).content[0].text, 'refund_order')
  assert.match((await through('s__refund_order', {})).error.message, /"required":\["id"\]/)
  assert.equal((await through('s__ledger_7', { id: 1 })).error.code, 'denied')
  assert.deepEqual(asked, ['s__refund_order'])
})

test('an agent whose policy leaves few of the tools sees them directly', async (t) => {
  const { names } = await withServers(t, { s: fixture('many') }, denying(t, 's__ledger_*'))
  assert.ok(names.includes('s__refund_order') && !names.includes('mcp_call'))
})

test("a project's .mcp.json is loaded only while it is trusted, and until then why names it", async (t) => {
  const content = (more) =>
    `\uFEFF${JSON.stringify({ mcpServers: { shop: { ...fixture(), timeout: null }, ...more } })}`
  const workspace = tempWorkspace(t, { '.mcp.json': content({ grep: fixture(), odd: { command: 7 } }) })
  const reason = async () => (await withServers(t, {}, { workspace })).agent.explain(['shop__pid'])[0].reason
  assert.match(await reason(), /\.mcp\.json.*tackle trust/)
  assert.throws(() => workspace.read('pids.json'), /ENOENT/)

  await (await reviewTrust(workspace)).grant()
  const { names, warnings } = await withServers(t, {}, { workspace })
  assert.ok(names.includes('shop__pid'))
  assert.match(warnings.join('\n'), /"grep" is left out.*\n.*"odd" is left out/)
  writeFileSync(workspace.path('.mcp.json'), content({}))
  assert.match(await reason(), /tackle trust/)
})

test('a .mcp.json with a comment is left out, with the cause', async (t) => {
  const workspace = tempWorkspace(t, { '.mcp.json': '// ours\n{ "mcpServers": {} }' })
  assert.match((await withServers(t, {}, { workspace })).warnings.join(), /not valid JSON.*Look for a comment/)
})

test('a second row adds its servers, and the first of a name wins', async (t) => {
  const workspace = tempWorkspace(t, {
    'p.yml': JSON.stringify({ plugins: [{ id: 'mcp', name: '@tackle/mcp', config: { servers: { a: fixture() } } }] }),
  })
  const options = { workspace, preset: workspace.path('p.yml'), plugin: givenServers }
  const { names, warnings } = await withServers(t, { a: fixture(), b: fixture('many') }, options)
  assert.deepEqual(names, ['mcp_search', 'mcp_call'])
  assert.match(warnings.join(), /"a" is left out, since .*p\.yml/)
})

test('an excluded tool may go by its full name, and a misspelt one is a warning', async (t) => {
  const { names, warnings } = await withServers(t, { s: { ...fixture(), excludeTools: ['s__crash', 'crahs'] } })
  assert.equal(names.includes('s__crash'), false)
  assert.match(warnings.join('\n'), /has no tool "crahs" to leave out\. Did you mean "crash"/)
})
