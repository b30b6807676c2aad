import assert from 'node:assert/strict'
import { test } from 'node:test'
import { catalog } from '@tackle/catalog'
import { childOf, plainValue } from '@tackle/config'
import { resolvePreset } from '@tackle/host/internal'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'

const patch = (id, settings, parent = 'standard') => `extends: ${parent}\nplugins:\n  - { id: ${id}, ${settings} }\n`

/** Resolves a preset that extends the two, in each order. */
function bothOrders(t, a, b) {
  const workspace = tempWorkspace(t, {
    'a.yml': a,
    'b.yml': b,
    'ab.yml': 'extends: [./a.yml, ./b.yml]',
    'ba.yml': 'extends: [./b.yml, ./a.yml]',
  })
  return ['ab.yml', 'ba.yml'].map((name) => resolvePreset(workspace.path(name), { home: workspace.home, catalog }))
}

const rowOf = (preset, id) => preset.rows.find((row) => row.id === id)
const setting = (preset, id, ...path) => plainValue(path.reduce(childOf, rowOf(preset, id).config))

test('no order lifts read-only mode, confinement or the sandbox', (t) => {
  for (const [parent, id, key, strict] of [
    ['readonly', 'workspace', 'readOnly', true],
    ['sandboxed', 'workspace', 'confine', true],
    ['sandboxed', 'sandbox', 'network', false],
  ]) {
    const [a, b] = [strict, !strict].map((value) => patch(id, `config: { ${key}: ${value} }`, parent))
    for (const preset of bothOrders(t, a, b)) assert.equal(setting(preset, id, key), strict)
  }
})

test('a tool is off if either parent says so, and a limit only if both do', (t) => {
  for (const preset of bothOrders(t, patch('tool-bash', 'disabled: true'), patch('tool-bash', 'disabled: false'))) {
    assert.ok(rowOf(preset, 'tool-bash').disabled)
  }
  for (const preset of bothOrders(t, 'extends: readonly', patch('policy', 'disabled: true'))) {
    assert.ok(!rowOf(preset, 'policy').disabled)
  }
})

test('deny lists and named agents add up, with those of a shared parent once', (t) => {
  const policy = (tool) => `config: { tools: { deny: [${tool}] }, agents: { list: [{ id: ${tool} }] } }`
  const [a, b] = ['grep', 'skill'].map((tool) => patch('policy', policy(tool), 'readonly'))
  for (const preset of bothOrders(t, a, b)) {
    const denied = ['apply_patch', 'edit', 'grep', 'group:runtime', 'skill', 'write']
    assert.deepEqual(setting(preset, 'policy', 'tools', 'deny').sort(), denied)
    assert.equal(setting(preset, 'policy', 'agents', 'list').length, 2)
  }
})

test('allow lists that differ stop the start, naming both', (t) => {
  const [a, b] = ['read', 'bash'].map((tool) => patch('policy', `config: { tools: { allow: [${tool}] } }`))
  assert.throws(() => bothOrders(t, a, b), /b\.yml:3: this limit differs from the one at .*a\.yml:3/)
})

test("a later parent's value wins, but not one that it merely inherits", (t) => {
  const a = `${patch('tool-bash', 'config: { jobs: false }')}model: a/a\ninstructions: From a.`
  const [ab, ba] = bothOrders(t, a, 'extends: standard\nmodel: b/b\ninstructions: From b.')
  assert.deepEqual([ab.model.label, ba.model.label], ['b/b', 'a/a'])
  assert.deepEqual([setting(ab, 'tool-bash', 'jobs'), setting(ba, 'tool-bash', 'jobs')], [false, false])
  assert.match(ab.instructions, /From a\.\n\nFrom b\.$/)
  assert.equal(ab.instructions.split('You are an agent').length, 2)
})

test('two plugins under one id are refused', (t) => {
  assert.throws(() => bothOrders(t, '- { id: x, name: ./a.ts }', '- { id: x, name: ./b.ts }'), /"x" also belongs/)
})

test('a preset extends one from a package, installed beside it or added', (t) => {
  const workspace = tempWorkspace(t, {
    'node_modules/near/preset.yml': 'instructions: Near.',
    '../home/plugins/@team+far/node_modules/@team/far/rules/strict.yml': 'instructions: Far.',
    'sub/my.yml': "extends: [near, '@team/far/rules/strict.yml']",
  })
  const { instructions } = resolvePreset(workspace.path('sub/my.yml'), { home: workspace.home, catalog })
  assert.match(instructions, /Near\.\n\nFar\.$/)
})

test("a newer built-in gives way to the user's row, tool, command and preset, with a warning", async (t) => {
  const reserved = catalog.reservedNames
  t.after(() => Object.assign(catalog, { reservedNames: reserved }))
  catalog.reservedNames = { row: [], tool: [], command: [], preset: [] }
  const workspace = tempWorkspace(t, {
    '../home/presets/code.yml': 'extends: standard\nplugins:\n  - { id: tool-web, name: ./mine.ts }\n',
    '../home/presets/mine.ts': `export function apply(ctx) {
      ctx.tools.register({ name: 'grep', description: 'Mine.', parameters: {}, execute: () => 'mine' })
      ctx.commands.register({ name: 'undo', description: 'Mine.', run: () => 'mine' })
    }`,
  })
  const warnings = []
  const agent = await testAgent(t, { workspace, preset: 'code', onWarning: (text) => warnings.push(text) })
  assert.equal((await callTool(agent, 'grep')).value, 'mine')
  assert.equal(await agent.runCommand('undo'), 'mine')
  for (const clue of [/row "tool-web" is used/, /tool "grep"/, /command "undo"/, /built-in "code"/]) {
    assert.match(warnings.join('\n'), clue)
  }
})
