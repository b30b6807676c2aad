import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { BIN, cleanEnv, modelFlags, startTackle, tackle } from './command.ts'

const bash = (command) => ({ calls: [{ name: 'bash', args: { command } }] })
const sent = ({ body }) => JSON.stringify(body.messages)

async function untilExists(path) {
  while (!existsSync(path)) await sleep(20)
}

test('the answer goes to stdout and progress to stderr, with piped input appended', async (t) => {
  const workspace = tempWorkspace(t, { 'a.txt': 'alpha\n' })
  const server = await startModelServer(t, [
    { calls: [{ name: 'read_file', args: { path: 'a.txt' } }] },
    { text: '答案' },
  ])
  const input = Buffer.from('b4edcef3a3bad5d2b2bbb5bdcec4bcfe', 'hex')
  const { code, stdout, stderr } = await tackle(workspace, ['run', 'explain', ...modelFlags(server)], { input })
  assert.deepEqual([code, stdout], [0, '答案\n'])
  assert.match(stderr, /> read_file a\.txt\n.*done: 2 steps, \d+ tokens in/s)
  assert.match(sent(server.requests[0]), /explain\\n\\n错误：找不到文件/)
})

test('a stdin that a parent program leaves open does not hang the run', async (t) => {
  const workspace = tempWorkspace(t)
  const server = await startModelServer(t, [{ text: 'ok' }])
  const child = spawn(process.execPath, [BIN, 'run', 'go', ...modelFlags(server)], {
    cwd: workspace.cwd,
    env: cleanEnv(workspace),
  })
  assert.deepEqual(await once(child, 'exit'), [0, null])
})

test('--json prints the events as JSON Lines', async (t) => {
  const server = await startModelServer(t, [{ text: 'hello' }])
  const { stdout } = await tackle(tempWorkspace(t), ['run', 'go', '--json', ...modelFlags(server)])
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  assert.deepEqual([events.at(-1).type, events.at(-1).outcome, events.at(-1).text], ['turn_end', 'done', 'hello'])
})

test('control codes in what the model sends never reach stderr', async (t) => {
  const call = { name: 'read_file', args: { path: '\u001b]0;title\u0007x' } }
  const server = await startModelServer(t, [{ text: '\u001b[2Jcleared', calls: [call] }, { text: 'ok' }])
  const { stderr } = await tackle(tempWorkspace(t), ['run', 'go', ...modelFlags(server)])
  assert.ok(stderr.includes('cleared') && !stderr.includes('\u001b') && !stderr.includes('\u0007'))
})

test('a refused call does not change the exit code, and stderr names --yes', async (t) => {
  const workspace = tempWorkspace(t)
  const server = await startModelServer(t, [bash('touch ran'), { text: 'could not' }])
  const { code, stderr } = await tackle(workspace, ['run', 'go', ...modelFlags(server)])
  assert.deepEqual([code, existsSync(workspace.path('ran'))], [0, false])
  assert.match(stderr, /--yes/)
})

test('a failed request and the step limit exit 1', async (t) => {
  const server = await startModelServer(t, [{ status: 401, message: 'Bad key.' }, bash('true')])
  const refused = await tackle(tempWorkspace(t), ['run', 'go', ...modelFlags(server)])
  const limited = await tackle(tempWorkspace(t), ['run', 'go', '--max-steps', '1', ...modelFlags(server)])
  assert.deepEqual([refused.code, limited.code, refused.stdout, limited.stdout], [1, 1, '', ''])
  assert.match(refused.stderr + limited.stderr, /Bad key.*limit of 1 step/s)
})

const USAGE_FAULTS = {
  'no model': [['run', 'hello'], /tackle setup/],
  'no prompt': [['run'], /there is no task/],
  'a misspelt command': [['tols'], /Did you mean tools/],
  'a misspelt flag': [['run', 'x', '--confien'], /Did you mean --confine/],
  'a bad step limit': [['run', 'x', '--max-steps', '0'], /whole number/],
  'a missing folder': [['tools', '--cwd', 'nowhere'], /nowhere does not exist/],
  'nothing to continue': [['run', 'x', '--continue'], /no session .* to continue/],
  'an unknown session': [['run', 'x', '--resume', 'abc'], /no session "abc"/],
  'an unknown preset': [['tools', '--preset', 'minmal'], /Did you mean "minimal"/],
  'an empty policy path': [['tools', '--policy', ''], /--policy/],
  'an empty agent': [['tools', '--agent', ''], /--agent/],
  'a flag given twice': [['tools', '--policy', 'a.yml', '--policy', 'b.yml'], /--policy.*twice/],
}

for (const [fault, [args, clue]] of Object.entries(USAGE_FAULTS)) {
  test(`${fault} exits 2 with the fix and no stack trace`, async (t) => {
    const { code, stderr } = await tackle(tempWorkspace(t), args)
    assert.equal(code, 2)
    assert.match(stderr, clue)
    assert.doesNotMatch(stderr, /^\s+at /m)
  })
}

for (const [signal, code, result] of [
  ['SIGINT', 130, /cancelled/],
  ['SIGKILL', null, /Outcome unknown/],
]) {
  test(`after ${signal} during a command, --continue goes on and runs nothing twice`, async (t) => {
    const workspace = tempWorkspace(t)
    const server = await startModelServer(t, [bash('echo once >> count.txt; sleep 600'), { text: 'back' }])
    const flags = ['--yes', ...modelFlags(server)]
    const first = startTackle(workspace, ['run', 'first-prompt', ...flags])
    await untilExists(workspace.path('count.txt'))

    const second = await tackle(workspace, ['run', 'x', '--continue', ...flags])
    assert.equal(second.code, 1)
    assert.match(second.stderr, new RegExp(`in use by process ${first.child.pid}`))

    first.child.kill(signal)
    assert.equal((await first.done).code, code)
    assert.equal((await tackle(workspace, ['run', 'again', '--continue', '--yes'])).stdout, 'back\n')
    assert.match(sent(server.requests[1]), /first-prompt/)
    assert.match(sent(server.requests[1]), result)
    assert.equal(workspace.read('count.txt').toString(), 'once\n')
  })
}

test('a log that cannot grow ends the run with a clear error, and the session continues later', async (t) => {
  const workspace = tempWorkspace(t, { 'big.txt': `${'x'.repeat(99)}\n`.repeat(900) })
  const server = await startModelServer(t, [
    { calls: [{ name: 'read_file', args: { path: 'big.txt' } }] },
    { text: 'back' },
  ])
  // A limit on the size of files fails a write halfway, as a full disk does.
  const command = ['-c', 'ulimit -f 40; exec "$@"', 'bash', process.execPath, BIN, 'run', 'go', ...modelFlags(server)]
  const child = spawn('bash', command, {
    cwd: workspace.cwd,
    env: cleanEnv(workspace),
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')])
  assert.equal(code, 1)
  assert.match(stderr.join(''), /Cannot write the session log .* the disk is full/)
  assert.equal((await tackle(workspace, ['run', 'again', '--continue'])).stdout, 'back\n')
})

test('a reader that leaves early causes no stack trace', (t) => {
  const workspace = tempWorkspace(t)
  const script = ['-c', '"$@" | true', 'sh', process.execPath, BIN, 'tools', '--json']
  assert.equal(spawnSync('sh', script, { cwd: workspace.cwd, env: cleanEnv(workspace), encoding: 'utf8' }).stderr, '')
})
