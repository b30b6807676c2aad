import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openWithPolicy, toolsPlugin, visibleTo } from './setup.ts'

const tools = ['read_file', 'write_file', 'apply_patch', 'bash', 'web_fetch', 'skill']

/** Stands in for the sandbox, which the policy knows by its service. */
const sandboxed = {
  plugin: {
    inject: ['tools'],
    apply(ctx) {
      ctx.provide('shellWrapper', {})
      toolsPlugin(tools).apply(ctx)
    },
  },
}

async function removedBy(t, policy, options = {}) {
  const { visible } = await openWithPolicy(t, policy, { tools, ...options })
  return tools.filter((name) => !visible.includes(name))
}

test('agents.entries holds the rules of each agent', async (t) => {
  const entries = { clerk: { workspace: '~/desk', tools: { deny: ['exec'] } }, builder: {} }
  const policy = { agents: { ownership: 'explicit', entries } }
  assert.deepEqual(await removedBy(t, policy, { agent: 'clerk' }), ['bash'])
  assert.deepEqual(await removedBy(t, policy, { agent: 'builder' }), [])
})

test('settings that restrict nothing do not stop the start', async (t) => {
  const exec = { backgroundMs: 4000, security: 'full', ask: 'off', applyPatch: { enabled: true } }
  assert.deepEqual(await removedBy(t, { tools: { updatePlan: true, exec, fs: { workspaceOnly: false } } }), [])
})

test('a setting that turns a tool off removes it', async (t) => {
  const settings = { web: { fetch: { enabled: false } }, exec: { applyPatch: { enabled: false } } }
  const policy = { tools: settings, agents: { defaults: { skills: [] } } }
  assert.deepEqual(await removedBy(t, policy), ['apply_patch', 'web_fetch', 'skill'])
})

test('newer groups and names hold, and give an outside tool of such a name nothing', async (t) => {
  const others = ['cron', 'view_image', 'pdf', 'grep']
  const visible = async (rules) => (await openWithPolicy(t, { tools: rules }, { tools: others })).visible
  assert.deepEqual(await visible({ deny: ['automations', 'group:media', 'group:agents'] }), ['grep'])
  assert.deepEqual(await visible({ profile: 'coding' }), ['grep'])
  assert.deepEqual(await visible({ deny: ['group:plugins'] }), ['cron', 'grep'])
})

test('bundle-mcp removes the tools of MCP servers, and adds none', async (t) => {
  const options = { tools: ['grep', { name: 'shop__refund', groups: ['mcp'] }] }
  for (const rules of [{ deny: ['bundle-mcp'] }, { allow: ['grep', 'bundle-mcp'] }]) {
    assert.deepEqual((await openWithPolicy(t, { tools: rules }, options)).visible, ['grep'])
  }
})

test('tools.fs is met by confinement', async (t) => {
  const policy = { tools: { fs: { workspaceOnly: true } } }
  await assert.rejects(removedBy(t, policy), /--confine/)
  assert.deepEqual(await removedBy(t, policy, { confine: true }), [])
})

test('sandbox.mode is met by a sandbox, under which its rules and its access hold', async (t) => {
  const policy = (sandbox, rules) => ({ agents: { defaults: { sandbox: { mode: 'all', ...sandbox } } }, tools: rules })
  assert.deepEqual(await removedBy(t, policy(), sandboxed), [])
  const rules = { sandbox: { tools: { deny: ['web_fetch'] } } }
  assert.deepEqual(await removedBy(t, policy({}, rules), sandboxed), ['web_fetch'])
  assert.deepEqual(await removedBy(t, policy({ workspaceAccess: 'ro' }), sandboxed), tools.slice(1, 4))
  assert.deepEqual(await removedBy(t, policy({ workspaceAccess: 'none' }), sandboxed), tools.slice(0, 4))
})

const inSandbox = (sandbox) => ({ agents: { defaults: { sandbox: { mode: 'all', ...sandbox } }, entries: { a: {} } } })

test("a container's setup is named in one warning, and a limit that tackle lacks removes the shell", async (t) => {
  const docker = { image: 'mine', network: 'none', capDrop: ['ALL'], binds: ['/a:/a'] }
  const { visible, warnings } = await openWithPolicy(t, inSandbox({ scope: 'agent', docker }), sandboxed)
  assert.deepEqual([visible, warnings.length], [tools, 1])
  assert.match(warnings[0], /ignored: sandbox\.scope, sandbox\.docker\.image, sandbox\.docker\.binds\./)

  for (const limit of [{ memory: '1g' }, { ulimits: { nproc: 9 } }, { seccompProfile: 'a.json' }]) {
    const limited = await openWithPolicy(t, inSandbox({ docker: limit }), sandboxed)
    assert.ok(!limited.visible.includes('bash'))
    assert.match(limited.warnings.join(), /"sandbox\.docker\.\w+" is enforced by removing bash/)
  }
  assert.deepEqual(await removedBy(t, inSandbox({ mode: 'off', docker: { memory: '1g' } })), [])
})

test('a sandbox that is misspelt, misplaced or included stops the start', async (t) => {
  for (const [defaults, problem] of [
    [{ sandbox: { mdoe: 'all' } }, /Did you mean "mode"/],
    [{ sandbox: { mode: 'all', workspaceAcess: 'ro' } }, /Did you mean "workspaceAccess"/],
    [{ sandox: { mode: 'all' } }, /Did you mean "sandbox"/],
    [{ sandbox: 'all' }, /must be a mapping/],
    [{ sandbox: { mode: 'all', tools: { deny: ['exec'] } } }, /under "tools\.sandbox"/],
    [{ sandbox: { $include: 'more.json' } }, /is not followed/],
    [{ $include: 'more.json' }, /is not followed/],
  ]) {
    await assert.rejects(openWithPolicy(t, { agents: { defaults } }, sandboxed), problem)
    await assert.rejects(openWithPolicy(t, { agents: { entries: { a: defaults } } }, sandboxed), problem)
  }
})

test('limits on reaching other agents and chats remove the tools that could, and say so', async (t) => {
  const options = { tools: ['sessions_send', 'sessions_spawn', 'message'] }
  for (const [settings, removed] of [
    [{ agentToAgent: { enabled: false } }, 'sessions_send'],
    [{ agentToAgent: { enabled: true, allow: ['home', 'work'] } }, 'sessions_send'],
    [{ message: { crossContext: { allowAcrossProviders: false } } }, 'message'],
    [{ message: { actions: { allow: ['react'] } } }, 'message'],
    [{ agentToAgent: { enabled: true, allow: ['*'] }, elevated: { enabled: false } }, undefined],
  ]) {
    const { visible, warnings } = await openWithPolicy(t, { tools: settings }, options)
    assert.deepEqual(
      visible,
      options.tools.filter((name) => name !== removed),
    )
    assert.match(warnings.join('\n'), removed ? /^[^\n]*is enforced by removing[^\n]*$/ : /^$/)
  }
  const { warnings } = await openWithPolicy(t, { tools: { elevated: { enabled: true } } })
  assert.match(warnings.join(), /no command can leave/)
})

test('a section that turns its tool off removes it', async (t) => {
  const policy = { browser: { enabled: false }, cron: { enabled: true } }
  assert.deepEqual((await openWithPolicy(t, policy, { tools: ['browser', 'cron'] })).visible, ['cron'])
})

test("an agent's unmet restriction bars that agent alone, also as a subagent", async (t) => {
  const entries = { main: { sandbox: { mode: 'off' } }, guest: {} }
  const policy = { agents: { defaults: { sandbox: { mode: 'all' } }, entries } }
  const { agent: parent, warnings } = await openWithPolicy(t, policy, { agent: 'main' })
  assert.match(warnings.join(), /"guest" cannot start/)
  await assert.rejects(parent.harness.openSession({ parent, agent: 'guest' }), /sandbox\.mode/)
  await assert.rejects(openWithPolicy(t, policy, { agent: 'guest' }), /sandbox\.mode/)
})

test('tools.subagents narrows subagents only', async (t) => {
  const policy = { tools: { subagents: { tools: { allow: ['read'] } } } }
  const { agent: parent, visible } = await openWithPolicy(t, policy, { tools })
  assert.deepEqual(visible, tools)
  assert.deepEqual(visibleTo(await parent.harness.openSession({ parent })), ['read_file'])
})

test('why names a substitute for the tools that are names only', async (t) => {
  const { agent } = await openWithPolicy(t, {})
  const reasons = agent.explain(['nodes', 'image', 'teleport']).map(({ reason }) => reason)
  assert.match(reasons.join('\n'), /ssh.*\n.*read_file.*\n.*None ships with tackle/)
})
