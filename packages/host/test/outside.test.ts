import assert from 'node:assert/strict'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'

/** A plugin whose tool `answer` gives the value of an expression. */
const plugin = (head, expression, name = 'answer') => `${head}
export const inject = ['tools']
export function apply(ctx) {
  ctx.tools.register({ name: '${name}', description: 'Answers.', parameters: {}, isConcurrencySafe: () => true,
    execute: async () => ${expression} })
}`

async function open(t, files, ...names) {
  const rows = (names.length > 0 ? names : ['./plugin.ts']).map((name) => `- name: "${name}"\n`)
  const workspace = tempWorkspace(t, { 'my.yml': rows.join(''), ...files })
  const agent = await testAgent(t, { workspace, preset: workspace.path('my.yml') })
  return { workspace, agent, answer: async (name = 'answer') => (await callTool(agent, name)).value }
}

const esm = (value) => `export default '${value}'`
const cjs = (value) => `module.exports = '${value}'`
const json = (value) => `"${value}"`
const REQUIRE = "import { createRequire } from 'node:module'\nconst require = createRequire(import.meta.url)"

for (const [kind, file, write, head, expression = 'value'] of [
  ['a TypeScript file', 'lib/value.ts', esm, "import value from './lib/value.ts'"],
  ['a TypeScript file named as .js', 'value.ts', esm, "import value from './value.js'"],
  ['an .mjs file', 'value.mjs', esm, "import value from './value.mjs'"],
  ['a .js file of a module package', 'value.js', esm, "import value from './value.js'"],
  ['a .cjs file', 'value.cjs', cjs, "import value from './value.cjs'"],
  ['a JSON file', 'value.json', json, "import value from './value.json' with { type: 'json' }"],
  ['a file behind a .cjs file', 'value.json', json, "import value from './middle.cjs'"],
  ['a file behind an .mjs file', 'value.mjs', esm, "import { value } from './middle.mjs'"],
  ['a file named in "imports"', 'value.mjs', esm, "import value from '#value'"],
  ['a file loaded by createRequire', 'value.json', json, `${REQUIRE}\nconst value = require('./value.json')`],
  ['a file imported lazily', 'value.mjs', esm, '', "(await import('./value.mjs')).default"],
]) {
  test(`${kind} is tracked, and changes at a reload and no sooner`, async (t) => {
    const { workspace, agent, answer } = await open(t, {
      'package.json': '{ "type": "module", "imports": { "#value": "./value.mjs" } }',
      'middle.cjs': "module.exports = require('./value.json')",
      'middle.mjs': "export { default as value } from './value.mjs'",
      'plugin.ts': plugin(head, expression),
      [file]: write('old'),
    })
    assert.ok(agent.harness.files.includes(workspace.path(file)))
    workspace.write({ [file]: write('new') })
    assert.equal(await answer(), 'old')
    await agent.harness.reload()
    assert.equal(await answer(), 'new')
  })
}

test('an installed package is a plugin, and all its files get the modules of the host', async (t) => {
  const files = {
    'node_modules/@me/tool/package.json': '{ "type": "module", "exports": { "import": "./lib/index.js" } }',
    'node_modules/@me/tool/lib/index.js': plugin("import { value } from './value.js'", 'value'),
    'node_modules/@me/tool/lib/value.js': `import * as z from 'zod'\nimport { defineTool } from '@tackle/host'
      export const value = z.string().parse(typeof defineTool)`,
  }
  assert.equal(await (await open(t, files, '@me/tool')).answer(), 'function')
})

test("a plugin's libraries load from its own node_modules, once, and are not tracked", async (t) => {
  const { agent, answer } = await open(t, {
    'node_modules/old/index.js': 'let count = 0\nmodule.exports = () => ++count',
    'node_modules/modern/package.json': '{ "type": "module", "exports": "./main.js" }',
    'node_modules/modern/main.js': "export const unit = 'calls'",
    'plugin.ts': plugin("import count from 'old'\nimport { unit } from 'modern'", "count() + ' ' + unit"),
  })
  assert.equal(await answer(), '1 calls')
  await agent.harness.reload()
  assert.equal(await answer(), '2 calls')
  assert.ok(!agent.harness.files.some((file) => /node_modules.(old|modern)/.test(file)))
})

test('a plugin may be a default export, or CommonJS', async (t) => {
  const body = (name) => `{ inject: ['tools'], apply(ctx) {
    ctx.tools.register({ name: '${name}', description: 'Answers.', parameters: {}, execute: () => '${name}' }) } }`
  const files = { 'a.mjs': `export default ${body('a')}`, 'b.cjs': `module.exports = ${body('b')}` }
  const { answer } = await open(t, files, './a.mjs', './b.cjs')
  assert.deepEqual([await answer('a'), await answer('b')], ['a', 'b'])
})

test('top-level await works, in a folder with spaces and Chinese in its name', async (t) => {
  const files = {
    '我的 工具/插件 1.ts': plugin("import { value } from './数据 表.mjs'\nconst two = await 2", 'value + two'),
    '我的 工具/数据 表.mjs': 'export const value = await new Promise((done) => setImmediate(done, 40))',
  }
  const { workspace, agent, answer } = await open(t, files, './我的 工具/插件 1.ts')
  assert.equal(await answer(), 42)
  for (const name of Object.keys(files)) assert.ok(agent.harness.files.includes(workspace.path(name)))
})

test('files that import each other load, and calls at once all wait for a lazy import', async (t) => {
  const { answer } = await open(t, {
    'plugin.ts': plugin("import './a.ts'\nexport const base = 1", "(await import('./work.ts')).value"),
    'a.ts': "import './b.ts'\nimport './plugin.ts'",
    'b.ts': "import './a.ts'",
    'work.ts':
      "import { base } from './plugin.ts'\nexport const value = await new Promise((r) => setTimeout(r, 20, base))",
  })
  assert.deepEqual(await Promise.all([answer(), answer()]), [1, 1])
})

test('two plugins share a file that both import', async (t) => {
  const counter = (name) => plugin("import { next } from './count.ts'", 'next()', name)
  const files = { 'a.ts': counter('a'), 'b.ts': counter('b'), 'count.ts': 'let n = 0\nexport const next = () => ++n' }
  const { answer } = await open(t, files, './a.ts', './b.ts')
  assert.deepEqual([await answer('a'), await answer('b')], [1, 2])
})

for (const [fault, files, expected] of [
  ['a syntax error', { 'plugin.ts': '\n\nconst a = (;' }, /plugin\.ts:3: .*syntax error: Unexpected token\./],
  ['a syntax error in an import', { 'plugin.ts': "import './a.mjs'", 'a.mjs': '\nlet let' }, /a\.mjs:2: .*syntax/],
  ['a bad regular expression', { 'plugin.ts': '\nconst a = /(/' }, /plugin\.ts:2: .*regular expression/],
  ['bad JSON', { 'plugin.ts': "import './a.json'", 'a.json': '{\n"a": 1,\n}' }, /a\.json:3: .*syntax/],
  ['a missing file', { 'plugin.ts': "\nimport './gone.ts'" }, /plugin\.ts:2: cannot find "\.\/gone\.ts"/],
  ['a missing package', { 'plugin.ts': "import 'left-out'" }, /plugin\.ts:1: cannot find "left-out"\. Install/],
  ['a throw', { 'plugin.ts': "import './a.ts'", 'a.ts': "\nthrow new Error('no oats')" }, /no oats\n.*a\.ts:2/],
]) {
  test(`${fault} is reported in brief, with its file and line`, async (t) => {
    await assert.rejects(open(t, files), ({ name, message }) => {
      assert.match(message, expected)
      return name === 'ConfigError' && message.split('\n').length <= 2
    })
  })
}

test('a plugin gets the libraries that built-in ones use, also through require', async (t) => {
  const head = "import { decode } from '@tackle/text'\nimport { isObject } from './old.cjs'"
  const { answer } = await open(t, {
    'plugin.ts': plugin(head, "[decode(Buffer.from('a')).text, isObject({})]"),
    'old.cjs': "exports.isObject = require('@tackle/plumbing').isObject",
  })
  assert.deepEqual(await answer(), ['a', true])
})

test('a missing package gets the command that installs it, and a row of DeepSeek Harness our equivalent', async (t) => {
  await assert.rejects(open(t, {}, 'weather-report'), /run: tackle add weather-report --preset \S*my\.yml/)
  await assert.rejects(open(t, {}, '@deepseek-ai/dsh-tool-linux-system-info'), /"@tackle\/tool-linux-system-info"/)
})
