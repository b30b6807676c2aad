import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { MODEL, startWeb, writePreset } from './rig.ts'

const READ_OUTSIDE = { name: 'read_file', args: { path: '../outside.txt' } }
const toolsSent = (web) => web.model.requests.at(-1).body.tools.map((tool) => tool.function.name)

async function runInTerminal(t, workspace, options) {
  const { url } = await startModelServer(t, [{ text: 'Hello.' }])
  const agent = await testAgent(t, { workspace, model: MODEL, baseUrl: url, ...options })
  await agent.send('Begun in the terminal.').result
  await agent.close()
  return agent.session.header.id
}

async function continueHere(web, id) {
  const stream = await web.watch(id)
  await stream.next('status')
  assert.equal((await web.post(`/sessions/${id}/messages`, { text: 'Go on.' })).error, undefined)
  assert.equal((await stream.turnEnd()).outcome, 'done')
  return stream.lines
}

test('a session is confined unless the server was told otherwise', async (t) => {
  const files = { '../outside.txt': 'beyond' }
  const call = { tool: READ_OUTSIDE.name, args: READ_OUTSIDE.args }
  const confined = await startWeb(t, { files })
  assert.equal((await confined.post('/presets/minimal/calls', call)).error.code, 'denied')
  const free = await startWeb(t, { files, confine: false })
  assert.match(textOf((await free.post('/presets/minimal/calls', call)).content), /beyond/)
})

test('only a preset that the server knows by name can be chosen', async (t) => {
  const workspace = tempWorkspace(t, {
    'given.yml': 'extends: minimal\n',
    'stray.yml': 'plugins:\n  - { id: stray, name: ./stray.js }\n',
    'stray.js':
      "import fs from 'node:fs'\nfs.writeFileSync(new URL('ran', import.meta.url), '')\nexport const apply = () => {}",
  })
  const web = await startWeb(t, { workspace, preset: workspace.path('given.yml') })
  assert.equal((await web.get('/info')).defaultPreset, 'given.yml')
  assert.equal((await web.get('/presets/given.yml')).status, 200)
  for (const preset of ['stray', 'stray.yml', './stray.yml', workspace.path('stray.yml')]) {
    assert.equal((await web.post('/sessions', { text: 'Go.', preset })).status, 404)
    assert.equal((await web.get(`/presets/${encodeURIComponent(preset)}`)).status, 404)
  }
  assert.ok(!existsSync(workspace.path('ran')))
})

test('a broken preset gives its error and starts nothing, and works once it is mended', async (t) => {
  const web = await startWeb(t, { steps: [{ text: 'Hello.' }] })
  writePreset(web.workspace, 'mine.yml', 'extends: minimal\nplugins:\n  - id: tool-bsah\n    disabled: true\n')
  const { status, error } = await web.post('/sessions', { text: 'Go.', preset: 'mine' })
  assert.equal(status, 422)
  assert.match(error.message, /mine\.yml:3.*tool-bash/)
  assert.deepEqual([(await web.get('/sessions')).sessions, web.model.requests], [[], []])
  writePreset(web.workspace, 'mine.yml', 'extends: minimal\n')
  assert.equal((await (await web.begin({ preset: 'mine' })).stream.turnEnd()).outcome, 'done')
})

test('a changed policy reaches no session before a reload, and then every one', async (t) => {
  const workspace = tempWorkspace(t, { 'policy.yml': 'tools: { deny: [bash] }\n' })
  const policy = workspace.path('policy.yml')
  const web = await startWeb(t, { workspace, policy, steps: Array(3).fill({ text: 'Hello.' }) })
  const old = await web.begin()
  await old.stream.turnEnd()

  workspace.write({ 'policy.yml': 'tools: { deny: [grep] }\n' })
  assert.deepEqual((await web.get('/info')).changedFiles, [policy])
  for (const preset of ['standard', 'minimal']) {
    assert.equal((await web.post('/sessions', { text: 'Go.', preset })).status, 409)
  }

  assert.equal((await web.post('/reload')).status, 409)
  const reloaded = await web.post('/reload', { accept: [policy] })
  assert.deepEqual(reloaded, { status: 200, added: ['bash'], removed: ['grep'] })
  await (await web.begin()).stream.turnEnd()
  assert.ok(toolsSent(web).includes('bash'))
  await continueHere(web, old.id)
  assert.deepEqual([toolsSent(web).includes('bash'), toolsSent(web).includes('grep')], [true, false])
})

test('a reload that finds a session busy or a file broken stays on offer, and the shell outlives it', async (t) => {
  const workspace = tempWorkspace(t, { 'my.yml': 'extends: minimal\n' })
  const preset = workspace.path('my.yml')
  const bash = (command) => ({ calls: [{ name: 'bash', args: { command } }] })
  const steps = [bash('KEPT=oats; touch a'), { text: 'Set.' }, bash('touch "$KEPT"'), { text: 'Made.' }]
  const web = await startWeb(t, { workspace, preset, steps })
  const { id, stream } = await web.begin()
  const allow = async ({ id: questionId }) => {
    await web.post(`/sessions/${id}/answers`, { questionId, choice: 'once' })
    await stream.turnEnd()
  }
  const reload = (text) => {
    workspace.write({ 'my.yml': text })
    return web.post('/reload', { accept: [preset] })
  }

  const question = await stream.next('question')
  assert.match((await reload('extends: standard\n')).error.message, /busy/)
  assert.deepEqual((await web.get('/info')).changedFiles, [preset])
  assert.equal((await web.get('/presets/my.yml')).status, 200)
  await allow(question)
  assert.match((await reload('extends: stanbard\n')).error.message, /my\.yml:1.*last good version/s)
  assert.ok((await reload('extends: standard\n')).added.includes('apply_patch'))
  assert.deepEqual((await web.get('/info')).changedFiles, [])

  await web.post(`/sessions/${id}/messages`, { text: 'Go on.' })
  await allow(await stream.next('question'))
  assert.ok(existsSync(workspace.path('oats')))
})

test("a terminal's session keeps its preset and policy here, and is confined too", async (t) => {
  const workspace = tempWorkspace(t, { 'policy.yml': 'tools: { deny: [grep] }\n', '../outside.txt': 'beyond' })
  const id = await runInTerminal(t, workspace, { preset: 'readonly', policy: workspace.path('policy.yml') })
  const web = await startWeb(t, { workspace, steps: [{ calls: [READ_OUTSIDE] }, { text: 'No.' }] })
  const lines = await continueHere(web, id)
  assert.equal(lines.find(({ type }) => type === 'result').error.code, 'denied')
  assert.deepEqual(
    toolsSent(web).filter((name) => ['read_file', 'grep', 'bash'].includes(name)),
    ['read_file'],
  )
})

test('a confined session stays so on a server that is not', async (t) => {
  const workspace = tempWorkspace(t, { '../outside.txt': 'beyond' })
  const id = await runInTerminal(t, workspace, { preset: 'minimal', confine: true })
  const web = await startWeb(t, { workspace, confine: false, steps: [{ calls: [READ_OUTSIDE] }, { text: 'No.' }] })
  assert.equal((await continueHere(web, id)).find(({ type }) => type === 'result').error.code, 'denied')
})

test("a session that ran without the server's policy is not continued", async (t) => {
  const workspace = tempWorkspace(t, { 'policy.yml': 'tools: { deny: [bash] }\n' })
  const id = await runInTerminal(t, workspace, { preset: 'minimal' })
  const web = await startWeb(t, { workspace, policy: workspace.path('policy.yml') })
  assert.match((await web.post(`/sessions/${id}/messages`, { text: 'Go on.' })).error.message, /--policy.*terminal/)
  assert.deepEqual(web.model.requests, [])
})

test("the server's base URL is used only for the provider that it was given for", async (t) => {
  const web = await startWeb(t, { steps: [{ text: 'Hello.' }] })
  const other = await startModelServer(t, [{ text: 'From the other.' }])
  web.workspace.write({
    '../home/config.yml': `providers:\n  other: { api: openai, baseUrl: "${other.url}" }\n`,
  })
  await web.post('/reload')
  assert.equal((await (await web.begin({ model: 'other/x' })).stream.turnEnd()).text, 'From the other.')
  assert.equal((await (await web.begin({ model: 'openai-compatible/y' })).stream.turnEnd()).text, 'Hello.')
})
