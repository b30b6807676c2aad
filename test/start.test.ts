import assert from 'node:assert/strict'
import { appendFileSync, cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { BIN, modelFlags, tackle } from '../packages/cli/test/command.ts'

/** Notes the parts of the command that are compiled, the modules of Node that are loaded, and the schemas built. */
const SPY = `
const vm = require('node:vm')
const before = new Set(process.moduleLoadList)
const seen = { parts: {}, schemas: 0 }
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options)
    seen.parts[options.filename.split('#').at(-1)] = this.cachedDataRejected === false ? 'cached' : 'compiled'
  }
}
globalThis.__zod_globalConfig = { postProcessor: () => seen.schemas++ }
process.on('exit', () => {
  const modules = process.moduleLoadList.filter((name) => !before.has(name)).map((name) => name.split(' ').at(-1))
  require('node:fs').writeFileSync(__dirname + '/seen.json', JSON.stringify({ ...seen, modules }))
})`
const UNNEEDED = ['child_process', 'https', 'perf_hooks', 'readline', 'tls', 'worker_threads', 'zlib']
const MAX_SCHEMAS = 850

const write = { calls: [{ name: 'write_file', args: { path: 'a.txt', content: 'one\n' } }] }

/** A copy of the command with no code cache, and a way to run a task with it. */
function install(t) {
  const workspace = tempWorkspace(t, { '../spy.cjs': SPY })
  const dist = workspace.path('../tackle/dist')
  for (const name of ['tackle.cjs', 'command.cjs']) cpSync(join(dirname(BIN), name), join(dist, name))
  cpSync(join(dirname(BIN), '../presets'), join(dist, '../presets'), { recursive: true })
  async function run(steps) {
    const server = await startModelServer(t, [...steps, { text: 'Done.' }])
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(workspace.path('../spy.cjs'))}` }
    const args = ['run', 'Go.', '--yes', ...modelFlags(server)]
    const { code, stderr } = await tackle(workspace, args, { bin: join(dist, 'tackle.cjs'), env })
    assert.equal(code, 0, stderr)
    return { ...JSON.parse(workspace.read('../seen.json').toString()), requests: server.requests }
  }
  return { workspace, dist, run }
}

test('a task with no calls loads only the start, and not the YAML parser or what Node has for other work', async (t) => {
  const { parts, modules, schemas } = await install(t).run([])
  assert.deepEqual(Object.keys(parts), ['start'])
  assert.ok(modules.includes('http'))
  assert.deepEqual(
    UNNEEDED.filter((name) => modules.includes(name)),
    [],
  )
  assert.ok(schemas > 0 && schemas <= MAX_SCHEMAS, `${schemas} schemas were built. Put some in z.lazy.`)
})

test('each part that a run has used comes from the code cache in the next', async (t) => {
  const { run, workspace } = install(t)
  const first = await run([write])
  assert.ok(Object.keys(first.parts).length > 1)
  assert.deepEqual(new Set(Object.values(first.parts)), new Set(['compiled']))
  rmSync(workspace.path('a.txt'))
  assert.deepEqual(new Set(Object.values((await run([write])).parts)), new Set(['cached']))
})

test('the code cache goes into the home when the install cannot take it', async (t) => {
  const { run, workspace, dist } = install(t)
  await run([])
  const folder = readdirSync(dist).find((name) => name.endsWith('.cache'))
  rmSync(join(dist, folder), { recursive: true })
  writeFileSync(join(dist, folder), 'This is in the way.')
  await run([])
  assert.deepEqual(readdirSync(join(workspace.home, 'cache', folder)), ['start.cache'])
  assert.deepEqual((await run([])).parts, { start: 'cached' })
})

test('a running command still finds its parts after the install is replaced', async (t) => {
  const { run, workspace, dist } = install(t)
  const upgrade = () => {
    rmSync(dist, { recursive: true })
    return write
  }
  await run([upgrade])
  assert.equal(workspace.read('a.txt').toString(), 'one\n')
})

test('the trimmed Cordis still names a service that a plugin uses without inject', async (t) => {
  const workspace = tempWorkspace(t, {
    'plugin.mjs': 'export const inject = ["tools"]\nexport const apply = (ctx) => void ctx.workspace\n',
    'my.yml': 'extends: standard\nplugins:\n  - name: ./plugin.mjs\n',
  })
  const { code, stderr } = await tackle(workspace, ['tools', '--preset', 'my.yml'])
  assert.equal(code, 2)
  assert.match(stderr, /my\.yml:3: .*\nAdd 'workspace' to the plugin's exported inject list/)
})

test('a built-in preset that has changed since the build is read as it now is', async (t) => {
  const { run, dist } = install(t)
  appendFileSync(join(dist, '../presets/standard.yml'), 'instructions: Answer in Latin.\n')
  const { requests, parts } = await run([])
  assert.match(requests[0].body.messages[0].content, /Answer in Latin\./)
  assert.ok('yaml.js' in parts)
})
