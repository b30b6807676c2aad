import assert from 'node:assert/strict'
import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { loadHarness } from '@tackle/catalog'
import { textOf } from '@tackle/host'
import { openSessionStore } from '@tackle/host/internal'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import fc from 'fast-check'
import { agentWith, calls, eventsOf, isPaired, tool } from './fixtures.ts'

const DONE = { text: 'done' }
const conversation = (agent) => agent.session.messages.map(({ content }) => textOf(content)).join('\n')

/** Runs one turn in a new session and closes it. */
async function stored(
  t,
  { steps = [DONE], tools = [], message = 'first', workspace = tempWorkspace(t), ...options } = {},
) {
  const agent = await agentWith(t, tools, { workspace, steps, ...options })
  await agent.send(message).result
  const log = join(agent.session.folder(), 'log.jsonl')
  await agent.close()
  return { workspace, log, id: agent.session.header.id }
}

const resume = (t, workspace, options = {}) => testAgent(t, { workspace, continue: true, steps: [DONE], ...options })

test('a call is in the log before it runs, in a private file', async (t) => {
  const execute = (_args, { agent }) =>
    fs.readFileSync(join(agent.session.folder(), 'log.jsonl'), 'utf8').trim().split('\n').at(-1)
  const { log, workspace } = await stored(t, { tools: [tool('x', { execute })], steps: [calls('x'), DONE] })
  const [result] = eventsOf(await resume(t, workspace), 'result')
  assert.equal(JSON.parse(textOf(result.content)).type, 'call')
  assert.deepEqual([fs.statSync(log).mode & 0o777, fs.statSync(workspace.home).mode & 0o777], [0o600, 0o700])
})

test('a log cut at any of 200 random bytes resumes with each call paired, and runs nothing again', async (t) => {
  let runs = 0
  const tools = [tool('x', { isConcurrencySafe: () => true, execute: () => `吕布 ${++runs}` }), tool('y')]
  const { workspace, log, id } = await stored(t, {
    tools,
    steps: [calls('x', 'x', 'y'), calls('y'), calls('x', 'z'), DONE],
  })
  const whole = fs.readFileSync(log)
  const steps = Array(200).fill(({ messages }) => ({ text: String(isPaired(messages)) }))
  const { harness } = await agentWith(t, tools, { workspace, steps })

  for (const cut of fc.sample(fc.noBias(fc.integer({ min: whole.indexOf('\n'), max: whole.length })), {
    seed: 7,
    numRuns: 200,
  })) {
    fs.writeFileSync(log, whole.subarray(0, cut))
    const agent = await harness.openSession({ resume: id, model: 'scripted/script' })
    assert.equal((await agent.send('again').result).text, 'true', `cut at ${cut}`)
    const finished =
      whole
        .toString('utf8', 0, cut)
        .split('\n')
        .slice(0, -1)
        .join()
        .match(/吕布 \d/g) ?? []
    for (const text of finished) assert.ok(conversation(agent).includes(text), `lost ${text}, cut at ${cut}`)
    await agent.close()
    assert.deepEqual(harness.sessions.read(id).damagedLines, [])
  }
  assert.equal(runs, 3)
})

test('after a crash a started call has an unknown outcome, and a waiting one was not run', async (t) => {
  const { workspace, log } = await stored(t, { tools: [tool('x')], steps: [calls('x', 'x'), DONE] })
  const lines = fs.readFileSync(log, 'utf8').split('\n')
  fs.writeFileSync(log, `${lines.slice(0, lines.findIndex((line) => line.includes('"type":"call"')) + 1).join('\n')}\n`)
  const agent = await resume(t, workspace)
  await agent.send('again').result
  assert.match(conversation(agent), /Outcome unknown.*\n.*was not run/)
})

test('damage inside the log is reported, and the rest loads', async (t) => {
  const { workspace, log } = await stored(t, { tools: [tool('x')], steps: [calls('x'), DONE] })
  fs.writeFileSync(
    log,
    fs.readFileSync(log, 'utf8').replace(/^.*"type":"assistant".*$/m, '{"seq":6,"type":"assistant"}'),
  )
  const warnings = []
  const agent = await resume(t, workspace, { onWarning: (text) => warnings.push(text) })
  assert.match(warnings.join(), /damaged \(line 7\)/)
  assert.ok(isPaired(agent.session.messages))
  assert.match(conversation(agent), /first\ndone/)
})

test('a session whose settings are damaged does not fall back on the default preset', async (t) => {
  const { workspace, log } = await stored(t)
  fs.writeFileSync(log, fs.readFileSync(log, 'utf8').replace('"preset"', '"pres'))
  await assert.rejects(resume(t, workspace), /its limits are unknown/)
})

test('damage to the latest settings does not bring back earlier, wider ones', async (t) => {
  const { workspace, log, id } = await stored(t)
  await stored(t, { workspace, continue: true, confine: true })
  fs.writeFileSync(log, fs.readFileSync(log, 'utf8').replace('"confine":true', '"conf'))
  const onWarning = () => {}
  await assert.rejects(resume(t, workspace, { onWarning }), /its limits are unknown/)
  const harness = await loadHarness({ cwd: workspace.cwd, home: workspace.home, preset: 'base', onWarning })
  await assert.rejects(harness.openSession({ resume: id }), /its limits are unknown/)
  await harness.close()
  assert.equal((await resume(t, workspace, { preset: 'base', confine: true, onWarning })).session.turn, 2)
})

test('events of unknown types and of absent plugins are kept and skipped', async (t) => {
  const { workspace, log } = await stored(t)
  const foreign =
    '{"seq":90,"time":1,"type":"hologram"}\n{"seq":91,"time":1,"type":"plugin","plugin":"gone","data":1}\n'
  fs.appendFileSync(log, foreign)
  assert.equal((await (await resume(t, workspace)).send('second').result).outcome, 'done')
  assert.ok(fs.readFileSync(log, 'utf8').includes(foreign))
})

test('a newer format is refused, and left as it is', async (t) => {
  const { workspace, log } = await stored(t)
  const newer = `${fs.readFileSync(log, 'utf8').replace('"version":1', '"version":2')}{"torn`
  fs.writeFileSync(log, newer)
  await assert.rejects(resume(t, workspace), /format 2.*Upgrade tackle/)
  assert.equal(fs.readFileSync(log, 'utf8'), newer)
})

test('the sample of format 1 opens whole and goes on', async (t) => {
  const workspace = tempWorkspace(t)
  const { log } = await stored(t, { workspace })
  const sample = fs.readFileSync(new URL('samples/format-1.jsonl', import.meta.url), 'utf8')
  fs.writeFileSync(log, sample)
  const agent = await resume(t, workspace, { onWarning: assert.fail })
  assert.equal(agent.session.events.length, sample.trim().split('\n').length - 1)
  assert.deepEqual([agent.harness.settings.preset, agent.harness.settings.confine], ['minimal', true])
  assert.deepEqual(
    agent.session.messages.map(({ role }) => role),
    ['user', 'assistant', 'tool', 'tool', 'assistant'],
  )
  assert.match(conversation(agent), /The user asked who 吕布 is.*Clean up.*not_approved.*notes\.txt/s)
  assert.equal((await agent.send('go on').result).outcome, 'done')
})

test("a second writer is refused, a dead owner's lock is taken over, and reading needs none", async (t) => {
  const { workspace, log, id } = await stored(t)
  const first = await resume(t, workspace)
  await assert.rejects(resume(t, workspace), /is in use/)
  assert.throws(() => first.harness.sessions.delete(id), /is in use/)
  assert.equal(first.harness.sessions.read(id).header.id, id)

  const lock = fs.readdirSync(dirname(log)).find((name) => name.startsWith('lock.'))
  await first.close()
  // The same process id with another start time: an owner that died, whose id was given out again.
  fs.writeFileSync(join(dirname(log), lock.replace(/^(lock\.\d+)\.\w+/, '$1.1')), '')
  await (await resume(t, workspace)).close()
  assert.deepEqual(fs.readdirSync(dirname(log)), ['log.jsonl'])
})

test('reading a torn log does not write to it', async (t) => {
  const { workspace, log, id } = await stored(t)
  fs.appendFileSync(log, '{"type":"half')
  const before = fs.readFileSync(log)
  const store = openSessionStore(workspace)
  assert.deepEqual([store.read(id).damagedLines, store.latest()], [[], id])
  assert.deepEqual(fs.readFileSync(log), before)
})

test('a resumed session keeps its preset, policy, agent and confinement, and says what changed', async (t) => {
  const workspace = tempWorkspace(t, {
    'my.yml': 'extends: base\n',
    'policy.yml': 'agents: { list: [{ id: support }] }\n',
  })
  const settings = {
    preset: workspace.path('my.yml'),
    policy: workspace.path('policy.yml'),
    agent: 'support',
    confine: true,
  }
  const { id } = await stored(t, { workspace, ...settings })
  workspace.write({ 'my.yml': 'extends: minimal\n' })
  const agent = await resume(t, workspace)
  await agent.send('second').result
  assert.deepEqual(agent.harness.settings, settings)
  assert.match(eventsOf(agent, 'warning')[0].text, /Changed since this session last ran: .*my\.yml$/)
  await agent.close()

  const wider = await loadHarness({ cwd: workspace.cwd, home: workspace.home, preset: 'minimal' })
  t.after(() => wider.close())
  await assert.rejects(wider.openSession({ resume: id }), /has other settings/)
})

test('the system text stays the same across a resume, until a reload', async (t) => {
  let builds = 0
  const more = (ctx) => ctx.prompt.section(() => `Build ${++builds}.`)
  const { workspace } = await stored(t, { more })
  const echo = ({ system }) => ({ text: system })
  const agent = await agentWith(t, [], { workspace, continue: true, more, steps: [echo] })
  assert.match((await agent.send('second').result).text, /Build 1\.$/)
  await agent.harness.reload()
  assert.match((await agent.send('third').result).text, /Build 3\.$/)
})

test("a subagent's session is not the latest, and cannot be resumed without its parent", async (t) => {
  const workspace = tempWorkspace(t)
  const parent = await testAgent(t, { workspace, steps: [DONE, DONE] })
  await parent.send('parent').result
  const child = await parent.harness.openSession({ parent })
  await child.send('child').result
  await parent.close()
  assert.equal(openSessionStore(workspace).latest(), parent.session.header.id)
  await assert.rejects(testAgent(t, { workspace, resume: child.session.header.id }), /is a subagent's session/)
})

test('sessions are keyed by the real path, listed with a title, forked and deleted', async (t) => {
  const { workspace, id } = await stored(t, { message: `  谁是\n吕布？${'x'.repeat(50_000)}` })
  fs.symlinkSync(workspace.cwd, workspace.path('../link'))
  const store = openSessionStore({ home: workspace.home, cwd: workspace.path('../link') })
  assert.match([...store.list()][0].title, /^谁是 吕布？x{74}$/)
  const copy = store.fork(id.slice(-6))
  assert.deepEqual(store.read(copy).events, store.read(id).events)
  store.delete(id)
  assert.equal(store.latest(), copy)
  assert.throws(() => store.read('../x'), /there is no session/)
  assert.equal(openSessionStore({ home: workspace.home, cwd: workspace.home }).latest(), undefined)
})

test("a provider's key never reaches the log or the model", async (t) => {
  process.env.DEEPSEEK_API_KEY = 'sk-not-a-real-key-0001'
  t.after(() => delete process.env.DEEPSEEK_API_KEY)
  const tools = [tool('x', { execute: () => `key=${process.env.DEEPSEEK_API_KEY}` })]
  const { log } = await stored(t, {
    tools,
    steps: [calls('x'), ({ messages }) => ({ text: textOf(messages[2].content) })],
  })
  assert.doesNotMatch(fs.readFileSync(log, 'utf8'), /sk-not/)
  assert.match(fs.readFileSync(log, 'utf8'), /key=\[redacted\]/)
})

test('a throwaway session that only makes calls keeps few events, and a later turn is whole', async (t) => {
  const agent = await agentWith(t, [tool('x')], { throwaway: true, steps: [DONE] })
  for (let i = 0; i < 150; i++) await agent.call('x')
  assert.deepEqual([agent.session.events.length, agent.session.events.at(-1).seq], [100, 300])
  const turn = agent.send('go')
  await turn.result
  const types = []
  for await (const { type } of turn) types.push(type)
  assert.deepEqual(types, ['settings', 'turn_start', 'notice', 'user', 'context', 'assistant', 'turn_end'])
})
