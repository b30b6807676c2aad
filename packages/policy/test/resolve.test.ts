import assert from 'node:assert/strict'
import { test } from 'node:test'
import { callTool } from '@tackle/testkit'
import { openWithPolicy, TOOLS, visibleTo } from './setup.ts'

const CODING = ['read_file', 'write_file', 'edit_file', 'grep', 'bash', 'process', 'session_status']
const without = (list, ...names) => list.filter((name) => !names.includes(name))
const agentA = (tools) => ({ list: [{ id: 'a', tools }] })

function leaves(sentence, policy, expected, options = {}) {
  test(sentence, async (t) => assert.deepEqual((await openWithPolicy(t, policy, options)).visible, expected))
}

leaves('an empty policy leaves every tool', { tools: {} }, TOOLS)
leaves('names are trimmed and ignore case', { tools: { allow: [' GREP ', 'Group:UI'] } }, ['grep', 'browser'])
leaves('full-width letters are read as plain ones', { tools: { allow: ['group：ｕｉ'] } }, ['browser'])
leaves('a wildcard matches anywhere', { tools: { allow: ['*it*', 'b*h'] } }, ['write_file', 'edit_file', 'bash'])
leaves('a wildcard does not reach a tool through its group', { tools: { allow: ['*runtime', 'grep'] } }, ['grep'])
leaves('no tool implies another', { tools: { allow: ['exec', 'write'] } }, ['write_file', 'bash'])
leaves('aliases work both ways', { tools: { deny: ['read_file', 'bash', 'apply_patch'] } }, ['grep'], {
  tools: ['read', 'exec', 'apply-patch', 'grep'],
})
leaves('group:plugins is what neither we nor OpenClaw ship', { tools: { allow: ['group:plugins'] } }, ['jira'])
leaves('group:builtin is the rest', { tools: { allow: ['group:builtin'] } }, without(TOOLS, 'jira'))
leaves('the coding profile has files, the shell and sessions', { tools: { profile: 'Coding' } }, CODING)

leaves('an allow outside a limiting profile adds', { tools: { profile: 'minimal', allow: ['jira'] } }, [
  'session_status',
  'jira',
])
leaves('an allow that touches the profile keeps only', { tools: { profile: 'coding', allow: ['read', 'jira'] } }, [
  'read_file',
])
leaves('a member that is not loaded still makes it keep only', { tools: { profile: 'coding', allow: ['skill'] } }, [])
leaves('an empty allow is ignored', { tools: { profile: 'coding', allow: [] } }, CODING)

const asA = { agent: 'a' }
leaves(
  "a global adding allow does not reach an agent's own profile",
  { tools: { profile: 'coding', allow: ['jira'] }, agents: agentA({ profile: 'minimal' }) },
  ['session_status'],
  asA,
)
leaves(
  "a global alsoAllow reaches an agent's own profile",
  { tools: { profile: 'coding', alsoAllow: ['jira'] }, agents: agentA({ profile: 'minimal' }) },
  ['session_status', 'jira'],
  asA,
)
leaves(
  "an agent's additions replace the global ones",
  { tools: { profile: 'minimal', alsoAllow: ['jira'] }, agents: agentA({ alsoAllow: ['grep'] }) },
  ['grep', 'session_status'],
  asA,
)
leaves(
  'a global keep-only allow and deny hold for an agent with the full profile',
  { tools: { allow: ['grep', 'bash'], deny: ['exec'] }, agents: agentA({ profile: 'full' }) },
  ['grep'],
  asA,
)
leaves(
  'every matching byProvider entry narrows, and the provider ends at the first slash',
  {
    tools: {
      byProvider: { Router: { profile: 'coding' }, 'router/Maker/Big': { deny: ['bash'] }, maker: { deny: ['*'] } },
    },
    agents: agentA({ byProvider: { router: { deny: ['grep'] } } }),
  },
  without(CODING, 'bash', 'grep'),
  { ...asA, model: 'router/maker/big' },
)
leaves(
  'the additions of a byProvider entry add to its own profile alone',
  { tools: { profile: 'coding', byProvider: { p: { profile: 'minimal', alsoAllow: ['grep', 'jira'] } } } },
  ['grep', 'session_status'],
  { model: 'p/m' },
)
leaves(
  'a tool must pass both the row and the file',
  { tools: { alsoAllow: ['jira'], deny: ['grep'] } },
  ['read_file'],
  {
    row: { tools: { allow: ['read', 'grep'] } },
  },
)

const joiners = [
  { name: 'tidy', groups: ['fs', 'builtin'] },
  { name: 'slack__post', aliases: ['Slack'], groups: ['Slack'] },
  'grep',
]
leaves('a tool can join a group', { tools: { profile: 'coding' } }, ['tidy', 'grep'], { tools: joiners })
leaves('a tool can found a group', { tools: { allow: ['group:slack'] } }, ['slack__post'], { tools: joiners })
leaves("a server's name covers its tools", { tools: { deny: ['slack'] } }, ['tidy', 'grep'], { tools: joiners })
leaves('a plugin cannot make itself built in', { tools: { allow: ['group:builtin'] } }, ['grep'], { tools: joiners })

const gateway = { tools: [{ name: 'run_code', gateway: true }, 'grep', 'bash'] }
leaves('a gateway needs no allow', { tools: { profile: 'coding', allow: ['grep'] } }, ['run_code', 'grep'], gateway)
leaves('a deny removes a gateway', { tools: { deny: ['run_code'] } }, ['grep', 'bash'], gateway)

test('a hidden tool is refused if called, with the rule and its line', async (t) => {
  const { agent } = await openWithPolicy(t, 'tools:\n  deny:\n    - jira\n    - group:runtime\n', { file: 'p.yml' })
  const { error } = await agent.call('bash')
  assert.equal(error.code, 'denied')
  assert.match(error.message, /"group:runtime".*p\.yml:4\)/)
})

test('a model switch applies the policy afresh', async (t) => {
  const policy = { tools: { byProvider: { 'scripted/small': { allow: ['grep'] } } } }
  const offered = []
  const step = ({ tools }) => ({ text: String(offered.push(tools.map(({ name }) => name))) })
  const { agent } = await openWithPolicy(t, policy, { steps: [step, step] })
  await agent.send('one').result
  agent.setModel('scripted/small')
  await agent.send('two').result
  assert.deepEqual(offered, [TOOLS, ['grep']])
})

test('a subagent never has more than its parent, and must be a known agent', async (t) => {
  const list = [
    { id: 'parent', tools: { allow: ['grep', 'bash'] } },
    { id: 'child', tools: { profile: 'full', deny: ['bash'] } },
  ]
  const { agent } = await openWithPolicy(t, { agents: { list } }, { agent: 'parent' })
  assert.deepEqual(visibleTo(await agent.harness.openSession({ parent: agent, agent: 'child' })), ['grep'])
  await assert.rejects(agent.harness.openSession({ parent: agent, agent: 'chlid' }), /no agent "chlid".*"child"/)
})

test('policy_explain gives the agent the deciding rule, in under 300 bytes of schema', async (t) => {
  const { agent } = await openWithPolicy(t, { tools: { deny: ['exec'] } }, { row: { explain: true } })
  const { text, value } = await callTool(agent, 'policy_explain', { tool: 'bash' })
  assert.match(text, /^bash is not visible: .*"exec".*policy\.json:4/)
  assert.equal(value.visible, false)
  assert.ok(agent.explain(['policy_explain'])[0].bytes <= 300)
})
