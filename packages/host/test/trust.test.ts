import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { basename } from 'node:path'
import { test } from 'node:test'
import { catalog, loadHarness, reviewTrust } from '@tackle/catalog'
import { tempWorkspace, testAgent } from '@tackle/testkit'

const PROJECT = {
  '.git/HEAD': '',
  '.tackle/preset.yml': `extends: [minimal, ../rules.yml]
plugins:
  - name: ./mine.ts
    config: { command: 'sh scripts/lint.sh notes.txt' }
`,
  '.tackle/mine.ts': "import './part.js'\nexport function apply() {}",
  '.tackle/part.ts': '',
  'rules.yml': 'instructions: Ours.',
  'scripts/lint.sh': 'true',
  'notes.txt': '',
}

async function start(t, workspace, options = {}) {
  const warnings = []
  const onWarning = (text) => warnings.push(text)
  const agent = await testAgent(t, { workspace, preset: undefined, onWarning, ...options })
  return { agent, preset: basename(agent.harness.settings.preset), warnings: warnings.join('\n') }
}

async function trusted(t, files = PROJECT) {
  const workspace = tempWorkspace(t, files)
  ;(await reviewTrust(workspace)).grant()
  return workspace
}

test('an untrusted preset runs nothing, neither at the start nor while it is reviewed', async (t) => {
  const workspace = tempWorkspace(t)
  const trap = `process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(workspace.path('ran'))}, '')`
  workspace.write({
    '.tackle/preset.yml': `description: !!js ${trap}\nplugins: [{ name: ./mine.ts }]`,
    '.tackle/mine.ts': trap,
  })
  const { preset, warnings } = await start(t, workspace)
  assert.equal(preset, 'standard')
  assert.match(warnings, /tackle trust/)
  const review = await reviewTrust(workspace)
  assert.equal(review.state, 'untrusted')
  assert.match(review.text, /writeFileSync.*mine\.ts/s)
  assert.ok(!existsSync(workspace.path('ran')))
})

test('a trusted preset is the default in each folder below it, even under an untrusted one', async (t) => {
  const workspace = await trusted(t)
  workspace.write({ 'a/b/.tackle/preset.yml': '', 'notes.txt': 'no code' })
  const { agent } = await start(t, workspace, { cwd: workspace.path('a/b') })
  assert.equal(agent.harness.settings.preset, workspace.path('.tackle/preset.yml'))
})

for (const file of ['.tackle/preset.yml', '.tackle/part.ts', '.tackle/part.js', 'rules.yml', 'scripts/lint.sh']) {
  test(`a write to ${file} stops the start until it is trusted again`, async (t) => {
    const workspace = await trusted(t)
    workspace.write({ [file]: `${PROJECT[file] ?? ''}\n` })
    await assert.rejects(start(t, workspace), ({ message }) => message.includes(file) && /tackle trust/.test(message))
    const review = await reviewTrust(workspace)
    assert.equal(review.state, 'changed')
    review.grant()
    assert.equal((await start(t, workspace)).preset, 'preset.yml')
  })
}

test('a trusted preset that is deleted stops the start, and a resume too', async (t) => {
  const workspace = await trusted(t)
  const { agent } = await start(t, workspace, { steps: [{ text: 'Hi.' }] })
  await agent.send('Hello.').result
  await agent.close()
  rmSync(workspace.path('.tackle'), { recursive: true })
  for (const options of [{}, { continue: true }]) await assert.rejects(start(t, workspace, options), /tackle trust/)
  ;(await reviewTrust(workspace)).grant()
  assert.equal((await start(t, workspace)).preset, 'standard')
})

test('a computed plugin name cannot be trusted', async (t) => {
  const workspace = tempWorkspace(t, { '.tackle/preset.yml': "- name: !!js process.env.X ?? './a.ts'" })
  await assert.rejects(reviewTrust(workspace), /preset\.yml:1: this !!js value hides/)
})

test('a plugin learns whether .mcp.json is trusted as it is now', async (t) => {
  const workspace = await trusted(t, { '.mcp.json': '{}' })
  const { agent } = await start(t, workspace, { preset: 'base' })
  const trusts = () => agent.mount.ctx.preset.trusts(workspace.path('.mcp.json'))
  assert.ok(trusts())
  workspace.write({ '.mcp.json': '{ }' })
  assert.ok(!trusts())
})

test('a damaged trust store stops the start', async (t) => {
  await assert.rejects(start(t, tempWorkspace(t, { '../home/trust.json': '{' })), /trust\.json is damaged/)
})

test("the default comes from TACKLE_PRESET, then config.yml, then the model's provider", async (t) => {
  catalog.providerPresets.ollama = 'minimal'
  t.after(() => delete catalog.providerPresets.ollama && delete process.env.TACKLE_PRESET)
  const workspace = tempWorkspace(t)
  const chosen = async () => (await start(t, workspace, { model: 'ollama/tiny' })).preset
  assert.equal(await chosen(), 'minimal')
  workspace.write({ '../home/presets/standard.yml': '' })
  assert.equal(await chosen(), 'standard.yml')
  workspace.write({ '../home/config.yml': 'preset: readonly' })
  assert.equal(await chosen(), 'readonly')
  process.env.TACKLE_PRESET = 'base'
  assert.equal(await chosen(), 'base')
})

test("a local model keeps its few tools, with what the user's standard.yml adds and denies", async (t) => {
  const workspace = tempWorkspace(t, { '../home/config.yml': 'model: local/tiny' })
  const toolsOf = async () => {
    const harness = await loadHarness({ home: workspace.home, cwd: workspace.cwd })
    const agent = await harness.openSession({ throwaway: true, model: 'ollama/tiny' })
    const names = agent.wireSchemas().map(({ name }) => name)
    await harness.close()
    return names.sort()
  }
  const few = await toolsOf()
  workspace.write({
    '../home/presets/standard.yml': `extends: standard
plugins:
  - { id: policy, config: { tools: { deny: [grep] } } }
  - name: ./mine.js
`,
    '../home/presets/mine.js': `export const inject = ['tools']
export const apply = ({ tools }) => void tools.register({ name: 'mine', description: 'Mine.', parameters: {}, execute() {} })`,
  })
  assert.ok(few.includes('grep') && !few.includes('web_fetch'))
  assert.deepEqual(await toolsOf(), [...few.filter((name) => name !== 'grep'), 'mine'].sort())
})
