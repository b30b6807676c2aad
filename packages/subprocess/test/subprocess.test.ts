import assert from 'node:assert/strict'
import { once } from 'node:events'
import { existsSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { runProcess, startProcess } from '../src/index.ts'
import { listProcesses } from '../src/process-table.ts'

const isAlive = async (pid) => (await listProcesses()).some((found) => found.pid === pid)
const sh = (script, options) => runProcess('sh', ['-c', script], options)

test('a run gives both streams and the exit code, and takes input', async () => {
  const { stdout, stderr, exitCode, timedOut } = await sh('cat; echo bad >&2; exit 3', { input: '好' })
  assert.deepEqual([String(stdout), String(stderr), exitCode, timedOut], ['好', 'bad\n', 3, false])
})

test('of long output the end is kept', async () => {
  assert.equal(String((await sh('seq 100000', { maxOutputBytes: 7 })).stdout), '100000\n')
})

test('a missing program rejects', () => assert.rejects(runProcess('no-such-program', []), { code: 'ENOENT' }))

test('a timeout is a result, and a cancel rejects', async () => {
  const { timedOut, exitCode } = await sh('sleep 600', { timeoutMs: 20 })
  assert.deepEqual([timedOut, exitCode], [true, null])
  await assert.rejects(sh('sleep 600', { signal: AbortSignal.timeout(20) }), { name: 'TimeoutError' })
})

test('what a program leaves running is stopped, though it ignores TERM', async () => {
  const { stdout } = await sh('trap "" TERM; sleep 600 & echo $!')
  assert.equal(await isAlive(Number(stdout)), false)
})

test('those who ask together share one reading of the process table', async () => {
  const [first, second] = await Promise.all([listProcesses(), listProcesses()])
  assert.equal(first, second)
  assert.notEqual(await listProcesses(), first)
})

test('when the parent is killed, the watchdog ends the child and cleans up', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tackle-test-'))
  const script = `
    const { startProcess } = await import('${new URL('../src/index.ts', import.meta.url)}')
    const { child } = await startProcess('sleep', ['600'], { cleanUp: ['rmdir', '${folder}'] })
    console.log(String(child.pid))`
  const parent = await startProcess(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script])
  const pid = Number(String(await once(parent.child.stdout, 'data')))
  parent.child.kill('SIGKILL')
  while (existsSync(folder)) await sleep(20)
  assert.equal(await isAlive(pid), false)
  await parent.stop()
})
