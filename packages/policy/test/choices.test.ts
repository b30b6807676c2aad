import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'

const skill = (name) => `---\ndescription: About ${name}\n---\nbody-of-${name}\n`

async function open(t, policy, options) {
  const workspace = tempWorkspace(t, {
    '.agents/skills/docs/SKILL.md': skill('docs'),
    '.agents/skills/deploy/SKILL.md': skill('deploy'),
    'openclaw.json': JSON.stringify(policy),
  })
  const file = workspace.path('openclaw.json')
  return testAgent(t, { workspace, preset: 'standard', policy: file, onWarning() {}, ...options })
}

test('a skill that the list of skills leaves out is neither offered nor loaded', async (t) => {
  const steps = [({ system }) => ({ text: system })]
  const agent = await open(t, { agents: { defaults: { skills: ['Docs'] } } }, { steps })
  const { text: system } = await agent.send('go').result
  assert.match(system, /About docs/)
  assert.doesNotMatch(system, /About deploy/)
  assert.equal((await agent.call('skill', { name: 'docs' })).ok, true)
  const { error } = await agent.call('skill', { name: 'deploy' })
  assert.equal(error.code, 'denied')
  assert.match(error.message, /"skills" does not include it \(.*openclaw\.json:1\)/)
})

test('only the agents in subagents.allowAgents can be started, also by way of a nameless subagent', async (t) => {
  const entries = { main: { subagents: { allowAgents: ['clerk'] } }, clerk: {}, admin: {} }
  const steps = [
    { text: 'Filed.' },
    { calls: [{ name: 'sessions_spawn', args: { task: 'go', agent: 'admin' } }] },
    ({ messages }) => ({ text: JSON.stringify(messages.at(-1)) }),
  ]
  const agent = await open(t, { agents: { entries } }, { agent: 'main', steps })
  const spawn = (id) => agent.call('sessions_spawn', { task: 'go', ...(id && { agent: id }) })
  assert.equal((await spawn('admin')).error.code, 'denied')
  assert.equal((await spawn('clerk')).value.answer, 'Filed.')
  assert.match((await spawn()).value.answer, /may not be started/)
})

test('a narrower visibility of sessions removes the tools that reach the others', async (t) => {
  const agent = await open(t, { tools: { sessions: { visibility: 'self' } } })
  const names = agent.wireSchemas().map(({ name }) => name)
  assert.deepEqual(
    names.filter((name) => name.startsWith('sessions_')),
    ['sessions_spawn'],
  )
})
