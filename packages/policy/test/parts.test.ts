import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openWithPolicy } from './setup.ts'

const message = { name: 'message', parts: ['slack', 'feishu'], description: (_tools, parts) => parts.join() }
const tools = ['read_file', 'session_status', message]
const partsOf = (agent) => agent.wireSchemas().find(({ name }) => name === 'message')?.description

for (const [rules, parts] of [
  [{ deny: ['slack'] }, 'feishu'],
  [{ deny: ['Slack', 'feishu'] }, undefined],
  [{ deny: ['message'] }, undefined],
  [{ allow: ['read', 'slack'] }, 'slack'],
  [{ allow: ['read'] }, undefined],
  [{ allow: ['message'] }, 'slack,feishu'],
  [{ profile: 'messaging', allow: ['slack'] }, 'slack,feishu'],
  [{ profile: 'coding', alsoAllow: ['slack'] }, 'slack'],
]) {
  test(`${JSON.stringify(rules)} leaves the parts: ${parts ?? 'none'}`, async (t) => {
    const { agent, warnings } = await openWithPolicy(t, { tools: rules }, { tools })
    assert.equal(partsOf(agent), parts)
    assert.equal((await agent.call('message')).ok, parts !== undefined)
    assert.deepEqual(warnings, [])
  })
}

test('a subagent has only the parts that its parent has too', async (t) => {
  const entries = { a: { tools: { deny: ['slack'] } }, b: { tools: { deny: ['feishu'] } }, c: {} }
  const { agent: parent } = await openWithPolicy(t, { agents: { entries } }, { tools, agent: 'a' })
  assert.match(parent.explain(['message'])[0].reason, /only its parts slack/)
  assert.equal(partsOf(await parent.harness.openSession({ parent, agent: 'b' })), undefined)
  assert.equal(partsOf(await parent.harness.openSession({ parent, agent: 'c' })), 'feishu')
})

test("a typo in a part's name stops the start", async (t) => {
  await assert.rejects(openWithPolicy(t, { tools: { deny: ['slak'] } }, { tools }), /Did you mean "slack"/)
})
