import assert from 'node:assert/strict'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import { startService } from '../../channels/stand-ins.ts'
import { openAssistant } from '../../channels/test/rig.ts'

async function twoDestinations(t, { policy = undefined, ...options } = {}) {
  const { url, received } = await startService(t)
  const workspace = tempWorkspace(t, { 'policy.json': JSON.stringify(policy ?? {}), '.env': 'A=1' })
  const destinations = { ops: { type: 'webhook', url: `${url}/ops` }, team: { type: 'slack', url: `${url}/team` } }
  const agent = await openAssistant(t, destinations, {
    workspace,
    policy: policy && workspace.path('policy.json'),
    ...options,
  })
  const described = agent.wireSchemas().find(({ name }) => name === 'message')?.description
  return { agent, url, described, paths: () => received.map((request) => request.url.pathname) }
}

const refuse = () => ({ choice: 'no' })

test('with no destination there is no tool, and why says so', async (t) => {
  const [{ status, reason }] = (await testAgent(t, { preset: 'assistant' })).explain(['message'])
  assert.equal(status, 'unavailable')
  assert.match(reason, /no destination is configured/)
})

test('a message goes to a name, unasked, and never to an address', async (t) => {
  const { agent, url, paths } = await twoDestinations(t, { answer: refuse })
  assert.equal((await callTool(agent, 'message', { to: 'ops', text: 'x', files: [''] })).text, 'Sent to ops.')
  assert.match((await agent.call('message', { to: `${url}/other`, text: 'x' })).error.message, /one of: ops, team/)
  assert.match((await agent.call('message', { text: 'x' })).error.message, /several destinations/)
  assert.deepEqual(paths(), ['/ops'])
})

test('a file is a read: a protected one asks, and confinement holds', async (t) => {
  const { agent, paths } = await twoDestinations(t, { answer: refuse, confine: true })
  const send = async (file) => (await agent.call('message', { to: 'ops', text: 'x', files: [file] })).error.code
  assert.deepEqual(
    [await send('.env'), await send('../outside'), await send('.')],
    ['not_approved', 'denied', 'invalid_arguments'],
  )
  assert.deepEqual(paths(), [])
})

test('read-only mode sends nothing', async (t) => {
  const { agent, paths } = await twoDestinations(t, { rows: [{ id: 'workspace', config: { readOnly: true } }] })
  assert.equal((await agent.call('message', { to: 'ops', text: 'x' })).error.code, 'denied')
  assert.deepEqual(paths(), [])
})

test("a type's name in a policy stands for its destinations", async (t) => {
  const denied = await twoDestinations(t, { policy: { tools: { deny: ['slack'] } } })
  assert.match(denied.described, /: ops \(webhook\)\.$/)
  assert.equal((await denied.agent.call('message', { to: 'team', text: 'x' })).error.code, 'denied')

  const kept = await twoDestinations(t, { policy: { tools: { allow: ['read', 'slack'] } } })
  await callTool(kept.agent, 'message', { text: 'x' })
  assert.deepEqual(kept.paths(), ['/team'])
})

test('an agent with the messaging profile can send, where the rest cannot', async (t) => {
  const support = { id: 'support', tools: { profile: 'messaging', allow: ['slack'] } }
  const tools = { profile: 'coding', allow: ['group:web'], deny: ['group:runtime'] }
  const policy = { tools, agents: { list: [support] } }
  assert.equal((await twoDestinations(t, { policy })).described, undefined)
  const { agent, paths } = await twoDestinations(t, { policy, agent: 'support' })
  for (const to of ['team', 'ops']) await callTool(agent, 'message', { to, text: 'x' })
  assert.deepEqual(paths(), ['/team', '/ops'])
})
