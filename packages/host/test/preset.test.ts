import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { loadHarness } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'

const GREP = "- id: tool-grep\n  name: '@tackle/tool-grep'\n"
const ROW = '- id: mine\n  name: ./mine.ts\n'

/** A plugin whose tool gives its config, and the place of the value at the path that it is called with. */
const REVEALING = `
import { type Context, defineTool } from '@tackle/host'
import * as z from 'zod'
export function apply(ctx: Context, config: unknown) {
  const execute = ({ path }) => ({ config, where: ctx.preset.locate(...path) })
  ctx.tools.register(defineTool({ name: 'reveal', description: 'x', parameters: { path: z.array(z.any()).default([]) }, execute }))
}`

const withSchema = (schema) => `import * as z from 'zod'\nexport const Config = ${schema}\nexport function apply() {}`
const registering = (fields) => `import * as z from 'zod'
export function apply(ctx) { ctx.tools.register({ name: 'x', description: 'x', parameters: {}, execute() {}, ${fields} }) }`

function open(t, files, options = {}) {
  const workspace = tempWorkspace(t, files)
  return testAgent(t, { workspace, preset: workspace.path('my.yml'), ...options })
}

const namesOf = (agent) => agent.wireSchemas().map(({ name }) => name)

test('a bare list of rows extends base, and an empty file is base', async (t) => {
  assert.deepEqual(namesOf(await open(t, { 'my.yml': GREP })), ['grep'])
  assert.deepEqual(namesOf(await open(t, { 'my.yml': '# nothing yet\n' })), [])
})

test('a patch merges maps, replaces lists, adds to deny lists, and keeps each line', async (t) => {
  const agent = await open(t, {
    'lib/mine.ts': REVEALING,
    'lib/parent.yml': `${ROW}  config:\n    a: { b: 1, c: 2 }\n    list: [1]\n    deny: [x]\n    rules: { deny: { paths: [p] } }\n`,
    'my.yml': `extends: ./lib/parent.yml
plugins:
  - id: mine
    config:
      a: { c: !!js 1 + 2 }
      list: [2]
      deny: [y]
      rules:
`,
  })
  const reveal = async (...path) => (await callTool(agent, 'reveal', { path })).value
  const expected = { a: { b: 1, c: 3 }, list: [2], deny: ['x', 'y'], rules: { deny: { paths: ['p'] } } }
  assert.deepEqual((await reveal()).config, expected)
  assert.match((await reveal('deny', 0)).where, /parent\.yml:6$/)
  assert.match((await reveal('deny', 1)).where, /my\.yml:7$/)
})

test('a row is disabled by a !!js expression, and why shows it', async (t) => {
  const agent = await open(t, { 'my.yml': `${GREP}  disabled: !!js process.platform !== 'plan9'\n` })
  const [{ status, reason }] = agent.explain(['grep'])
  assert.equal(status, 'disabled')
  assert.match(reason, /my\.yml:3\), since process\.platform !== 'plan9' is true/)
})

test("instructions are appended to the parent's, and the preset's model is used", async (t) => {
  const files = {
    'parent.yml': 'instructions: First.\n',
    'my.yml': 'extends: ./parent.yml\ninstructions: Second.\nmodel: scripted/mine\n',
  }
  const agent = await open(t, files, { steps: [({ system }) => ({ text: system })], model: undefined })
  assert.match((await agent.send('go').result).text, /First\.\n\nSecond\./)
  assert.equal(agent.model.label, 'scripted/mine')
})

test('a name is looked up in the home folder and then among the built-ins, never in the working folder', async (t) => {
  const workspace = tempWorkspace(t, { 'local.yml': GREP })
  mkdirSync(join(workspace.home, 'presets'), { recursive: true })
  writeFileSync(join(workspace.home, 'presets/base.yml'), GREP)
  assert.deepEqual(namesOf(await testAgent(t, { workspace, preset: 'base' })), ['grep'])
  await assert.rejects(testAgent(t, { workspace, preset: 'local' }), /there is no preset "local"/)
})

test("two presets never see each other's tools", async (t) => {
  const [one, two] = await Promise.all([open(t, { 'my.yml': GREP }), open(t, { 'my.yml': ROW, 'mine.ts': REVEALING })])
  assert.deepEqual([namesOf(one), namesOf(two)], [['grep'], ['reveal']])
})

const TEXT = `# 只用搜索工具\r\n${GREP.replaceAll('\n', '\r\n')}`
const SAVED_AS = {
  'a BOM and CRLF': Buffer.from(`\uFEFF${TEXT}`),
  'UTF-16 LE': Buffer.from(`\uFEFF${TEXT}`, 'utf16le'),
  'UTF-16 BE': Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(),
  'GBK comments': Buffer.concat([
    Buffer.from('# '),
    Buffer.from('d6bbd3c3cbd1cbf7', 'hex'),
    Buffer.from(`\r\n${GREP}`),
  ]),
}

for (const [form, bytes] of Object.entries(SAVED_AS)) {
  test(`a preset with ${form} loads like a clean one`, async (t) => {
    assert.deepEqual(namesOf(await open(t, { 'my.yml': bytes })), ['grep'])
  })
}

const bomb = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`).join('\n')
const engine = "z.enum(['horse', 'mule']).default('horse')"

const FAULTS = {
  'bad YAML': ['plugins:\n  - id: [a\n', /my\.yml:\d: this is not valid YAML/],
  'an unquoted @': ['- id: a\n  name: @tackle/tool-grep\n', /my\.yml:2: .*quote values/],
  'a Markdown fence': ['```yaml\nextends: base\n```\n', /my\.yml:1: .*Markdown fence/],
  'a tab': ['- id: a\n\tname: b\n', /my\.yml:2: .*tab/],
  'an en dash': ["– id: a\n  name: 'b'\n", /my\.yml:1: .*dash/],
  'an en dash that leaves valid YAML': ['plugins:\n  – id: tool-grep\n', /my\.yml:2: .*dash/],
  'an en dash inside a name': ["- name: '@tackle/tool–grep'\n", /my\.yml:1: .*dash/],
  'a full-width colon': ['extends：minimal\n', /my\.yml:1: .*full-width colon/],
  'a repeated key': ['extends: base\nextends: minimal\n', /my\.yml:2: the key "extends" is given twice/],
  'an unknown tag': ['model: !js 1\n', /my\.yml:1: .*tag/],
  'a failing expression': ['model: !!js proces.platform\n', /my\.yml:1: the !!js expression failed: proces is not/],
  'an alias bomb': [`a0: &a0 x\n${bomb}\n`, /my\.yml:\d+: .*aliases/],
  'a file over 1 MB': ['#'.repeat(2 ** 20 + 1), /my\.yml: the file is over 1 MB/],
  'an unknown key': ['extend: minimal\n', /my\.yml:1: unknown key "extend".*Did you mean "extends"/],
  'an unknown row key': [`${GREP}  disable: true\n`, /my\.yml:3: .*Did you mean "disabled"/],
  'a word for a boolean': [`${GREP}  disabled: yes\n`, /my\.yml:3: .*cannot be "yes": expected boolean/],
  'an unknown id': ['- id: polcy\n', /my\.yml:1: no row has the id "polcy"\. Did you mean "policy"/],
  'a repeated id': [GREP + GREP, /my\.yml:3: two rows have the id/],
  'an inherited id on another plugin': [
    '- id: approval\n  name: ./mine.ts\n',
    /my\.yml:1: the id "approval" belongs to/,
  ],
  'an unknown plugin': ["- name: '@tackle/tool-gerp'\n", /my\.yml:1: .*Did you mean "@tackle\/tool-grep"/],
  'a missing plugin file': [ROW, /my\.yml:2: there is no plugin file .*mine\.ts/],
  'an unknown parent': ['\nextends: standrad\n', /my\.yml:2: .*Did you mean "standard"/],
  'a cycle': ['extends: ./my.yml\n', /my\.yml:1: "extends" makes a cycle: my\.yml -> my\.yml/],
  'a bad config value': [
    `${ROW}  config:\n    engine: steam\n`,
    /my\.yml:4: .*"horse"/,
    withSchema(`z.strictObject({ engine: ${engine} })`),
  ],
  'a key that a loose schema would drop': [
    `${ROW}  config:\n    engin: mule\n`,
    /my\.yml:4: .*Did you mean "engine"/,
    withSchema(`z.object({ engine: ${engine} })`),
  ],
  'missing config': [
    ROW,
    /my\.yml:2: "url" in the config of "mine" is missing/,
    withSchema('z.object({ url: z.string() })'),
  ],
  'no apply': [ROW, /my\.yml:2: .*exports no apply/, 'export const name = "x"'],
  'a syntax error': [ROW, /mine\.ts:1: .*syntax error/, 'export function apply( {'],
  'a throw in apply': [
    ROW,
    /my\.yml:2: .*out of oats\n.*mine\.ts:2/,
    "export function apply() {\n  throw new Error('out of oats')\n}",
  ],
  'a throw in a nested plugin': [
    ROW,
    /my\.yml:2: .*inner/,
    "export function apply(ctx) { ctx.plugin(async () => { throw new Error('inner') }) }",
  ],
  'an unmet inject': [
    ROW,
    /my\.yml:2: .*"toolz".*Did you mean "tools"/,
    "export const inject = ['toolz']\nexport function apply() {}",
  ],
  'a service used without inject': [
    ROW,
    /Add 'workspace' to the plugin's exported inject/,
    'export function apply(ctx) { ctx.workspace.root }',
  ],
  'a duplicate tool name': [GREP + ROW, /the tool "(grep|Grep)" is registered twice/, registering("name: 'Grep'")],
  'z.object for a shape': [ROW, /my\.yml:2: .*not z\.object/, registering('parameters: z.object({})')],
}

for (const [fault, [yaml, clue, plugin]] of Object.entries(FAULTS)) {
  test(`${fault} stops the start with the place, the cause and the fix`, async (t) => {
    await assert.rejects(open(t, { 'my.yml': yaml, ...(plugin && { 'mine.ts': plugin }) }), (error) => {
      assert.ok(error instanceof ConfigError)
      assert.match(error.message, clue)
      assert.ok(error.message.split('\n').length <= 5)
      return true
    })
  })
}

test('a restricting option that no plugin consumes is an error', async (t) => {
  const files = { 'my.yml': '- { id: workspace, disabled: true }\n- { id: approval, disabled: true }\n' }
  await assert.rejects(open(t, files, { confine: true }), /--confine is set, but no plugin of this preset enforces it/)
})

test('a failed start leaves nothing running', async (t) => {
  let stopped = false
  const plugins = [
    { id: 'good', plugin: { apply: (ctx) => void ctx.effect(() => () => (stopped = true)) } },
    { id: 'bad', plugin: { apply: () => Promise.reject(new Error('no')) } },
  ]
  const { cwd, home } = tempWorkspace(t)
  await assert.rejects(loadHarness({ cwd, home, preset: 'base', plugins }), /"bad" failed to start: no/)
  assert.ok(stopped)
})

test('a reload lists the tools that came and went, and a broken one changes nothing', async (t) => {
  const workspace = tempWorkspace(t, { 'my.yml': GREP, 'mine.ts': REVEALING })
  const agent = await testAgent(t, { workspace, preset: workspace.path('my.yml') })
  workspace.write({ 'my.yml': '- id: nobody\n' })
  await assert.rejects(agent.harness.reload(), /my\.yml:1/)
  assert.deepEqual(namesOf(agent), ['grep'])
  workspace.write({ 'my.yml': ROW })
  assert.deepEqual(await agent.harness.reload(), { added: ['reveal'], removed: ['grep'] })
  assert.equal((await agent.call('grep', { pattern: 'x' })).error.code, 'unknown_tool')
})

test('the start waits for the promise that a plain apply function returns', async (t) => {
  const plugin = {
    apply: function apply() {
      return Promise.resolve().then(() => assert.fail('the guard has no rules'))
    },
  }
  await assert.rejects(testAgent(t, { plugin }), /failed to start: the guard has no rules/)
})

test("a listener that returns a value does not skip another plugin's refusal", async (t) => {
  for (const event of ['preset/ready', 'agent/open']) {
    const apply = (ctx) => [ctx.on(event, () => true), ctx.on(event, () => assert.fail('refused'))]
    await assert.rejects(testAgent(t, { plugin: { apply } }), /refused/)
  }
})
