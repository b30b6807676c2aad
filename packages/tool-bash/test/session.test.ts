import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { modelFlags, startTackle, tackle } from '../../cli/test/command.ts'
import { callsOf, eventually, openShell, uniqueSleep } from './shell.ts'

const withoutLinux = process.platform !== 'linux' && 'needs /proc and setsid'

test('sessions never share a shell or its jobs', async (t) => {
  const { run, agent } = await openShell(t)
  await run('export MINE=1')
  await run('sleep 600', { background: true })
  const other = callsOf(await agent.harness.openSession({ answer: () => ({ choice: 'once' }) }))
  assert.equal((await other.run('echo "[$MINE]"')).text, '[]')
  assert.deepEqual((await other.job('list')).jobs, [])
})

test('restart gives a fresh shell, and leaves the jobs alone', async (t) => {
  const { run, job, workspace } = await openShell(t)
  await run('sleep 600', { background: true })
  await run('cd /; export OLD=1; PATH=/nowhere')
  const result = await run('env true && echo "[$OLD]"', { restart: true })
  assert.deepEqual([result.output, result.cwd], ['[]\n', workspace.cwd])
  assert.equal((await job('list')).text, 'Job 1 is running: sleep 600')
})

test('the shell survives a reload, but not one that takes the tool away', async (t) => {
  const row = 'plugins:\n  - { id: tool-bash, name: "@tackle/tool-bash" }\n'
  const workspace = tempWorkspace(t, { 'my.yml': row })
  const agent = await testAgent(t, { workspace, preset: workspace.path('my.yml') })
  const { run } = callsOf(agent)
  const { command, count } = uniqueSleep()
  await run(`kept=yes; ${command} &`)
  await agent.harness.reload()
  assert.equal((await run('echo $kept')).text, 'yes')
  await eventually(() => count() === 1)
  await agent.harness.reload('base')
  assert.equal(count(), 0)
})

test('a timeout is lowered to the configured limit, and a job has none unless it asks', async (t) => {
  const { run, job, pollUntil } = await openShell(t, { maxTimeoutMs: 100 })
  const patient = await run('sleep 600', { background: true })
  assert.match((await run('sleep 600', { timeout_ms: 1e12 })).text, /timed out.*0\.1 s/)
  assert.equal((await pollUntil((await run('sleep 600', { background: true, timeout_ms: 50 })).id)).timedOut, true)
  assert.match((await job('kill', patient.id)).text, /Job 1 was ended by SIGTERM/)
})

test('a job lasts while what it started with & runs, and input that it left unread is never run', async (t) => {
  const { run, job, pollUntil } = await openShell(t)
  const { id } = await run('(until [ -e go ]; do sleep 0.01; done; echo late) &', { background: true })
  await job('write', id, 'touch ran\n')
  await run('touch go')
  assert.equal((await pollUntil(id)).output, 'late\n')
  assert.equal((await run('ls')).text, 'go')
})

test('without the process tool, a job writes to a file', async (t) => {
  const { run, agent } = await openShell(t, { jobs: false })
  const { text, outputFile } = await run('echo hello; exit 2', { background: true })
  assert.ok(text.includes(outputFile) && !text.includes('with process'))
  await eventually(() => /^hello\n.*exit code 2/s.test(readFileSync(outputFile, 'utf8')))
  assert.match((await agent.call('process', { action: 'list' })).error.message, /jobs: true/)
})

test('when the working folder itself is deleted, no command runs anywhere else', async (t) => {
  const { run } = await openShell(t)
  assert.match((await run('rmdir "$PWD"')).text, /folder was deleted/)
  assert.equal((await run('[ . -ef / ] || echo "stayed"; exit')).output, 'stayed\n')
  await assert.rejects(run('true'), /working folder .* is gone/)
})

test('bad input gets the cause and the fix', async (t) => {
  const { run, job, pollUntil } = await openShell(t)
  await assert.rejects(run('echo \0'), /invalid_arguments.*NUL/s)
  await assert.rejects(job('poll'), /needs the id/)
  const { id } = await run('true', { background: true })
  await pollUntil(id)
  await assert.rejects(job('kill', 9), /no job 9\. The jobs are: 1/)
  await assert.rejects(job('write', id), /needs data/)
  await assert.rejects(job('write', id, 'x'), /takes no input/)
  await assert.rejects(openShell(t, { shell: '/nowhere/bash' }), /was not found/)
  await assert.rejects(openShell(t, { timeoutMs: 900_000 }), /above maxTimeoutMs/)
})

test("a command and a job's input are declared for approval, and as sandboxed only if they are", async (t) => {
  const { agent } = await openShell(t)
  const access = (name, args) =>
    agent
      .permittedTools()
      .find((info) => info.name === name)
      .tool.access(args)
  assert.deepEqual(access('bash', { command: 'ls' }), { command: 'ls' })
  assert.deepEqual(access('process', { action: 'write', id: 1, data: 'ls\n' }), { command: 'ls\n' })
  assert.deepEqual(access('process', { action: 'poll', id: 1 }), {})
})

test("the providers' keys and whatever waits for a person are kept from the shell", async (t) => {
  const command = 'echo "[$OPENAI_API_KEY$ANTHROPIC_API_KEY] $OTHER $GIT_PAGER $GIT_EDITOR $GIT_TERMINAL_PROMPT"'
  const env = { OPENAI_API_KEY: 'sk-test-one', ANTHROPIC_API_KEY: 'sk-test-two', OTHER: 'kept', GIT_PAGER: 'less' }
  const args = ['call', 'bash', JSON.stringify({ command }), '--preset', 'minimal']
  assert.equal((await tackle(tempWorkspace(t), args, { env })).stdout.trim(), '[] kept cat true 0')
})

test('nothing outlives a harness that is killed with SIGKILL', { skip: withoutLinux }, async (t) => {
  const { command, count } = uniqueSleep()
  const calls = [
    { name: 'bash', args: { command, background: true } },
    { name: 'bash', args: { command: `env -i ${command} &` } },
    { name: 'bash', args: { command: 'exit' } },
    {
      name: 'bash',
      args: { command: `(setsid ${command} &); (set -m; env -i ${command} &); trap '' TERM; ${command}` },
    },
  ]
  const workspace = tempWorkspace(t, { 'temp/.keep': '' })
  const flags = ['--yes', '--preset', 'minimal', ...modelFlags(await startModelServer(t, [{ calls }]))]
  const { child } = startTackle(workspace, ['run', 'go', ...flags], { env: { TMPDIR: workspace.path('temp') } })
  t.after(() => child.kill('SIGKILL'))
  await eventually(() => count() === 5)
  child.kill('SIGKILL')
  await eventually(() => count() === 0 && !readdirSync(workspace.path('temp')).join().includes('tackle'))
})
