import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { callTool, startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { startService } from '../../channels/stand-ins.ts'
import { openAssistant, until, withDestinations } from '../../channels/test/rig.ts'
import { modelFlags, tackle } from '../../cli/test/command.ts'
import { startServe } from './serve.ts'

const call = (name, args = {}) => ({ calls: [{ name, args }] })
const toolsIn = ({ body }) => body.tools.map((tool) => tool.function.name)

async function assistant(t, steps, rows = []) {
  const [{ url, received }, model, workspace] = [
    await startService(t),
    await startModelServer(t, steps),
    tempWorkspace(t),
  ]
  const flags = ['--preset', withDestinations(workspace, { ops: { type: 'webhook', url } }, { rows })]
  const json = async (...args) => JSON.parse((await tackle(workspace, [...args, '--json'])).stdout)
  const add = async (job, more = []) => {
    const args = JSON.stringify({ action: 'add', when: 'in 1s', prompt: 'check', to: 'ops', ...job })
    return (await json('call', 'cron', args, ...flags, ...more)).value
  }
  return { model, workspace, flags, json, add, message: (index) => until(() => received[index]?.body.text) }
}

test('a sentence becomes a job, and its run sends a message', async (t) => {
  const prompt = '检查磁盘，超过 80% 就用 message 通知我'
  const steps = [
    call('cron', { action: 'add', when: '0 8 * * *', tz: 'Asia/Shanghai', prompt, id: '', to: '' }),
    { text: '好的。' },
    call('linux_system_info'),
    call('message', { text: '磁盘已用 91%' }),
    { text: '已通知。' },
  ]
  const { model, workspace, flags, json, message } = await assistant(t, steps)
  const sentence = '每天早上八点检查磁盘，超过 80% 就给我发消息'
  assert.equal((await tackle(workspace, ['run', sentence, '--yes', ...flags, ...modelFlags(model)])).code, 0)
  assert.match(model.requests[1].body.messages.at(-1).content, /(08:00:00.*){3}\nNo server is running/)
  const [job] = await json('cron', 'list')
  assert.deepEqual([job.when, job.prompt, job.next.slice(10)], ['0 8 * * *', prompt, 'T00:00:00.000Z'])

  const { code, stdout, stderr } = await tackle(workspace, ['cron', 'run', job.id, ...modelFlags(model)])
  assert.deepEqual([code, stdout], [0, '已通知。\n'], stderr)
  assert.equal(await message(0), '磁盘已用 91%')
  const [run] = await json('cron', 'runs')
  assert.deepEqual([run.job, run.status, typeof run.sessionId], [job.id, 'ok', 'string'])
  assert.equal((await tackle(workspace, ['cron', 'remove', job.id])).code, 0)
  assert.deepEqual(await json('cron', 'list'), [])
})

test("a run has its creator's policy and the present one, no --yes and no cron", async (t) => {
  const { model, workspace, flags, add, message } = await assistant(t, [
    call('bash', { command: 'touch made' }),
    { text: 'fine' },
  ])
  workspace.write({ 'creator.yml': 'tools: { deny: [grep] }', 'present.yml': 'tools: { deny: [web_fetch] }' })
  const server = await startServe(t, workspace, model, [...flags, '--yes', '--policy', 'present.yml'])
  const { id, serverRunning } = await add({}, ['--policy', 'creator.yml', '--yes'])
  assert.ok(serverRunning)

  assert.match(await message(0), /^fine\n\n.*was refused these calls: bash touch made/)
  assert.ok(!existsSync(workspace.path('made')))
  assert.deepEqual(
    ['grep', 'web_fetch', 'cron', 'read_file'].filter((name) => toolsIn(model.requests[0]).includes(name)),
    ['read_file'],
  )
  const { runs, channels } = await until(async () => {
    const jobs = await server.api('jobs')
    return jobs.runs[0].status === 'ok' && jobs
  })
  assert.deepEqual([runs[0].job, channels[0].name, typeof channels[0].lastGoodAt], [id, 'ops', 'string'])
})

test("the server's policy binds a job whose creator had none", async (t) => {
  const { model, workspace, flags, add, message } = await assistant(t, [{ text: 'fine' }])
  workspace.write({ 'present.yml': 'tools: { deny: [bash] }' })
  await add({})
  await startServe(t, workspace, model, [...flags, '--policy', 'present.yml'])
  assert.equal(await message(0), 'fine')
  assert.ok(!toolsIn(model.requests[0]).includes('bash'))
})

test("with no --preset, the server has the user's assistant.yml and the rules of their standard.yml", async (t) => {
  const { model, workspace, add, message } = await assistant(t, [{ text: 'fine' }])
  await add({})
  workspace.write({
    '../home/presets/assistant.yml': workspace.read('ops.yml'),
    '../home/presets/standard.yml': 'extends: standard\nplugins: [{ id: policy, config: { tools: { deny: [bash] } } }]',
  })
  await startServe(t, workspace, model)
  assert.equal(await message(0), 'fine')
  assert.ok(!toolsIn(model.requests[0]).includes('bash'))
})

test('a run past its time limit is stopped and reported', async (t) => {
  const rows = [{ id: 'tool-cron', config: { timeoutMs: 200 } }]
  const { model, workspace, flags, add, message } = await assistant(t, [() => new Promise(() => {})], rows)
  await add({})
  await startServe(t, workspace, model, flags)
  assert.match(await message(0), /failed: It was stopped at its limit of 0\.2 s/)
})

test('a killed run is reported at the next start and not run again, and one server runs for a folder', async (t) => {
  const { model, workspace, flags, json, add, message } = await assistant(t, [() => new Promise(() => {})])
  await add({})
  const server = await startServe(t, workspace, model, flags)
  await until(() => model.requests.length === 1)
  const second = await tackle(workspace, ['serve', '--port', '0', '--no-open', ...flags])
  assert.equal(second.code, 2)
  assert.match(second.stderr, new RegExp(`already.*process ${server.pid}`))
  await server.kill()

  assert.equal((await json('cron', 'runs'))[0].status, 'interrupted')
  const restarted = await startServe(t, workspace, model, flags)
  assert.match(await message(0), /tackle stopped while it ran/)
  assert.equal(model.requests.length, 1)
  assert.notEqual((await restarted.kill('SIGTERM')).code, null)
})

test('jobs go on after a reload', async (t) => {
  const { model, workspace, flags, add, message } = await assistant(t, [{ text: 'fine' }])
  const server = await startServe(t, workspace, model, flags)
  workspace.write({ 'ops.yml': `${workspace.read('ops.yml')}  - { id: tool-grep, disabled: true }\n` })
  await server.api('reload', { accept: (await server.api('info')).changedFiles })
  await add({})
  assert.equal(await message(0), 'fine')
  assert.ok(!toolsIn(model.requests[0]).includes('grep'))
})

test('adding asks, and checks the destination first', async (t) => {
  const asked = []
  const answer = ({ text }) => asked.push(text) && { choice: 'no' }
  const agent = await openAssistant(t, { ops: { type: 'webhook', url: 'http://localhost/unused' } }, { answer })
  const job = { action: 'add', when: 'every 2h', prompt: 'check' }
  assert.match((await agent.call('cron', { ...job, to: 'other' })).error.message, /Use one of: ops/)
  assert.equal((await agent.call('cron', job)).error.code, 'not_approved')
  assert.equal(asked.length, 1)
  assert.equal((await callTool(agent, 'cron', { action: 'list' })).text, 'This folder has no jobs.')
})

test('neither read-only mode nor a subagent can schedule', async (t) => {
  const job = { action: 'add', when: 'every 2h', prompt: 'check' }
  const readOnly = await openAssistant(t, {}, { rows: [{ id: 'workspace', config: { readOnly: true } }] })
  assert.equal((await readOnly.call('cron', job)).error.code, 'denied')
  const parent = await testAgent(t, { preset: 'assistant' })
  const child = await parent.harness.openSession({ parent })
  assert.match((await child.call('cron', job)).error.message, /a subagent cannot schedule/)
})
