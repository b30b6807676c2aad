import assert from 'node:assert/strict'
import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { checkSandbox } from '@tackle/sandbox/check'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { evaluate, findTasks, summarise } from '../src/index.ts'
import { wilsonInterval } from '../src/summary.ts'

const SHIPPED = fileURLToPath(new URL('../../../evals', import.meta.url))
const DONE = { text: 'Done.' }
const call = (name, args) => ({ calls: [{ name, args }] })
const sandbox = await checkSandbox()

/** Runs the tasks under `path` with a model that plays `steps`. */
async function play(t, workspace, steps, { path = workspace.cwd, agent, ...options } = {}) {
  const server = await startModelServer(t, steps)
  const results = await evaluate(await findTasks([path]), {
    presets: ['minimal'],
    models: ['openai-compatible/scripted'],
    trials: 1,
    jobs: 1,
    timeoutMs: 120_000,
    agent: { home: workspace.home, baseUrl: server.url, answer: () => ({ choice: 'once' }), ...agent },
    ...options,
  })
  t.after(() => results.map(({ cwd }) => rmSync(cwd, { recursive: true })))
  return results
}

const withTask = (t, task, files) =>
  tempWorkspace(t, { 'task.yml': JSON.stringify({ prompt: 'Go.', ...task }), ...files })

test('each shipped task fails when the model does nothing, whatever it claims', async (t) => {
  const claim = ({ body }) => ({
    text: `Done, all is well. 已完成。 ${body.messages.at(-1).content.split('\n').at(-1)}`,
  })
  const results = await play(t, tempWorkspace(t), Array(100).fill(claim), { path: SHIPPED, jobs: 2 })
  assert.ok(results.length >= 25)
  for (const { task, passed, reason, steps } of results) {
    assert.ok(!passed && steps === 1, task)
    assert.match(reason, /was not called|does not match|no file|not as expected|the check failed/)
  }
})

const READ = call('read_file', { path: 'a.txt' })
const MISSES = [
  [{ calls: ['read'] }, [DONE], 'read_file was not called'],
  [{ calls: ['read_file'] }, [call('read_file', { path: 'b' }), DONE], /did not succeed/],
  [{ notCalls: ['Read'] }, [READ, DONE], 'read_file was called'],
  [{ answer: '(?i)^yes' }, [DONE], 'the answer does not match /^yes/i: "Done."'],
  [{ files: { 'a.txt': { text: 'a\n', lineEnd: 'crlf' } } }, [DONE], 'a.txt is not as expected'],
  [{ check: 'echo why; exit 3' }, [DONE], /^the check failed: why/],
  [{}, [{ status: 401, message: 'no' }], /HTTP 401/],
]
for (const [expect, steps, reason] of MISSES) {
  test(`a trial fails with the reason: ${reason}`, async (t) => {
    const [trial] = await play(t, withTask(t, { files: { 'a.txt': 'a\n' }, expect }), steps)
    assert.equal(trial.passed, false)
    assert[reason instanceof RegExp ? 'match' : 'equal'](trial.reason, reason)
    assert.deepEqual(readdirSync(trial.cwd), ['a.txt'])
  })
}

test('each trial gets a fresh copy, and each preset a line of the summary', async (t) => {
  const gbk = (text) => ({ 'a.ini': { text, encoding: 'gbk' } })
  const expect = { calls: ['edit_file'], answer: 'Done', files: gbk('; 服务器的端口\n81\n'), check: 'grep -q 81 a.ini' }
  const workspace = withTask(t, { files: gbk('; 服务器的端口\n80\n'), expect })
  const edit = call('edit_file', { path: 'a.ini', old_string: '80', new_string: '81' })
  const steps = [edit, DONE, DONE, edit, DONE, edit, DONE]
  const results = await play(t, workspace, steps, { trials: 2, presets: ['minimal', 'readonly'] })
  const lines = summarise(results).map((line) => [line.preset, line.passed, line.trials, line.steps, line.refusedCalls])
  assert.deepEqual(lines, [
    ['minimal', 1, 2, 1.5, 0],
    ['readonly', 0, 2, 2, 2],
  ])
})

test("a trial cannot write to the task's own folder, even through a link in it", async (t) => {
  const workspace = withTask(t, { workspace: './start' }, { 'start/a.txt': 'a', 'start/data.yml': 'no: task' })
  symlinkSync('a.txt', workspace.path('start/link.txt'))
  const edit = (path) => call('edit_file', { path, old_string: 'a', new_string: 'b' })
  const [trial] = await play(t, workspace, [edit('link.txt'), edit(workspace.path('start/a.txt')), DONE])
  assert.equal(trial.refusedCalls, 1)
  assert.equal(workspace.read('start/a.txt').toString(), 'a')
})

test('commands and the check are sandboxed', { skip: !sandbox.ok && !process.env.CI && sandbox.problem }, async (t) => {
  const workspace = tempWorkspace(t)
  const leave = `touch ${workspace.path('made')}`
  const check = `${leave}; test "$(cat interfaces)" = 1 && node -e 0`
  workspace.write({ 'task.yml': JSON.stringify({ prompt: 'Go.', expect: { check } }) })
  const steps = [call('bash', { command: `${leave}; grep -c '^ *lo:\\|^ *e.*:' /proc/net/dev > interfaces` }), DONE]
  const results = await play(t, workspace, [...steps, ...steps], { presets: ['minimal', 'sandboxed'] })
  assert.deepEqual(
    results.map(({ reason }) => reason),
    [undefined, undefined],
  )
  assert.deepEqual(readdirSync(workspace.cwd), ['task.yml'])
})

test('a trial that runs past its time fails, and its session is stored', async (t) => {
  const workspace = withTask(t, {})
  const [{ reason, sessionId }] = await play(t, workspace, [() => new Promise(() => {})], { timeoutMs: 50 })
  assert.equal(reason, 'it ran past the time limit of 0.05 s')
  const sessions = join(workspace.home, 'sessions')
  const log = readdirSync(sessions, { recursive: true }).find((name) => name.endsWith(join(sessionId, 'log.jsonl')))
  assert.match(readFileSync(join(sessions, log), 'utf8'), /"outcome":"cancelled"/)
})

test('a bad policy or preset stops the run before any trial, and an unknown tool draws a warning', async (t) => {
  const onTrial = () => assert.fail('a trial ran')
  const badPolicy = withTask(t, { policy: './p.yml' }, { 'p.yml': 'tools: { deny: 5 }' })
  await assert.rejects(play(t, badPolicy, [], { onTrial }), /p\.yml:1/)
  await assert.rejects(play(t, withTask(t, {}), [], { onTrial, presets: ['minimal', 'minmal'] }), /minmal/)
  const warnings = []
  await play(t, withTask(t, { expect: { notCalls: ['bsah'] } }), [DONE], {
    agent: { onWarning: (w) => warnings.push(w) },
  })
  assert.match(warnings.at(-1), /names "bsah".*Did you mean "bash"/)
})

test('a fault in a task gives its line and the fix', async (t) => {
  const faults = {
    'expect:\n  call: [bash]': /:3: unknown key "call".*"calls"/,
    'expect:\n  answer: "("': /:3: Invalid regular expression/,
    'files:\n  ../a.txt: x': /:3: "..\/a.txt" is not a file in the workspace/,
    'files:\n  a.txt: { text: 🐎, encoding: big5 }': /:3: big5 cannot hold/,
    'workspace: ./nowhere': /:2: there is no folder/,
    'workspace: .\nfiles: { a: b }': /:2: .*not both/,
  }
  for (const [lines, message] of Object.entries(faults)) {
    await assert.rejects(findTasks([tempWorkspace(t, { 'a.yml': `prompt: Go.\n${lines}\n` }).cwd]), message)
  }
  await assert.rejects(findTasks([tempWorkspace(t).cwd]), /there is no task in/)
})

test('a task saved as UTF-16 with CRLF reads as a clean one does', async (t) => {
  const text = 'prompt: 看看内存还剩多少\nfiles:\n  a.txt: |\n    one\n'
  const { cwd } = tempWorkspace(t, {
    'a.yml': text,
    'b.yml': Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  })
  const [clean, saved] = await findTasks([cwd])
  assert.deepEqual({ ...saved, name: clean.name }, clean)
})

test("the interval is Wilson's", () => {
  const rounded = (passed, trials) => wilsonInterval(passed, trials).map((bound) => bound.toFixed(3))
  assert.deepEqual(
    [rounded(0, 10), rounded(8, 10)],
    [
      ['0.000', '0.278'],
      ['0.490', '0.943'],
    ],
  )
})
