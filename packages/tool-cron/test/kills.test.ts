import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { closeSync, existsSync, openSync } from 'node:fs'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { tempWorkspace } from '@tackle/testkit'
import { buildSync } from 'esbuild'
import fc from 'fast-check'
import { JobStore } from '../src/store.ts'

const MINUTE = 60_000
const [JOBS, KILLS] = [1000, 100]

// A kill needs no disk, and thousands of flushed files are slow to make and remove on one.
if (existsSync('/dev/shm')) process.env.TMPDIR = '/dev/shm'

test('through 100 kills across 1,000 jobs, each due slot has one record and none runs twice', (t) => {
  const workspace = tempWorkspace(t)
  const { home, cwd } = workspace
  const store = new JobStore(workspace)
  const jobs = Array.from({ length: JOBS }, (_, index) => {
    const schedule = { kind: 'every', from: 0, everyMs: (30 + (index % 170)) * MINUTE }
    return store.add({ when: '', tz: 'UTC', schedule, prompt: '', createdAt: 0, settings: { preset: 'base' } })
  })
  const outfile = workspace.path('server.mjs')
  const entryPoints = [fileURLToPath(new URL('doomed-server.ts', import.meta.url))]
  const banner = {
    js: "import { createRequire as require_ } from 'node:module'; const require = require_(import.meta.url);",
  }
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', banner })

  const ran = openSync(workspace.path('ran'), 'a')
  t.after(() => closeSync(ran))
  function serve(now, changes) {
    const args = [outfile, JSON.stringify({ home, cwd, now, changes })]
    const { signal, stderr } = spawnSync(process.execPath, args, { stdio: ['ignore', ran, 'pipe'], encoding: 'utf8' })
    assert.deepEqual([signal, stderr], [changes === undefined ? null : 'SIGKILL', ''])
  }
  let now = 60 * MINUTE
  for (const [minutes, changes] of fc.sample(fc.tuple(fc.nat(4), fc.nat(120)), { seed: 20, numRuns: KILLS })) {
    now += minutes * MINUTE
    serve(now, changes)
  }
  serve(now)

  const started = workspace.read('ran').toString().trim().split('\n')
  const distinct = new Set(started)
  assert.equal(distinct.size, started.length)
  let interrupted = 0
  for (const { id, schedule } of jobs) {
    const runs = [...store.runs(id)]
    for (let slot = schedule.everyMs; slot <= now; slot += schedule.everyMs) {
      assert.equal(runs.filter((run) => run.slot <= slot && slot <= run.claimedAt).length, 1)
    }
    for (const { status, slot } of runs) {
      if (status === 'interrupted') interrupted++
      else assert.deepEqual([status, distinct.has(`${id} ${slot}`)], ['ok', true])
    }
  }
  assert.ok(interrupted > 0)
})
