import assert from 'node:assert/strict'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { listJobs, listRuns } from '../src/listing.ts'
import { parseSchedule } from '../src/schedule.ts'
import { Scheduler } from '../src/scheduler.ts'
import { JobStore } from '../src/store.ts'

const MINUTE = 60_000
const START = Date.parse('2030-01-01T00:00Z')

/** One job, on a clock that `at` sets. */
function scheduled(t, when, run = async () => ({ status: 'ok' })) {
  const store = new JobStore(tempWorkspace(t))
  const schedule = parseSchedule(when, 'UTC', START)
  const job = store.add({ when, tz: 'UTC', schedule, prompt: 'x', createdAt: START, settings: { preset: 'base' } })
  const said = []
  let now = START
  let scheduler = null
  function restart() {
    const worker = { run, report: async (_job, problem) => void said.push(problem) }
    const warn = (text) => said.push(text)
    scheduler = new Scheduler({
      store,
      worker,
      warn,
      now: () => now,
      signal: new AbortController().signal,
      onRunEnd() {},
    })
    scheduler.refresh()
  }
  function tickAt(minutes) {
    now = START + minutes * MINUTE
    return (scheduler.tick() - START) / MINUTE
  }
  async function at(...times) {
    for (const minutes of times) {
      tickAt(minutes)
      await scheduler.idle()
    }
  }
  const records = () =>
    [...store.runs(job.id)].reverse().map((one) => `${(one.slot - START) / MINUTE} ${one.trigger} ${one.status}`)
  restart()
  return { store, job, said, restart, tickAt, at, records }
}

test('missed slots give one catch-up, and the owner is told when to wake next', async (t) => {
  const { at, tickAt, records } = scheduled(t, 'every 10m')
  await at(9, 10, 65, 66)
  assert.equal(tickAt(67), 70)
  await at(70)
  assert.deepEqual(records(), ['10 schedule ok', '20 catch-up ok', '70 schedule ok'])
})

test('a clock that is set back runs no slot again, and says so', async (t) => {
  const { at, restart, records, said } = scheduled(t, '*/10 * * * *')
  await at(10, 20, 5, 10)
  restart()
  await at(10, 20, 30)
  assert.deepEqual(records(), ['10 schedule ok', '20 schedule ok', '30 schedule ok'])
  assert.match(said.join(), /clock has been set back/)
})

test('an overlap is a recorded skip, and running is a live lock', async (t) => {
  let finish = null
  const { store, at, tickAt, records } = scheduled(t, 'every 1m', () => new Promise((resolve) => (finish = resolve)))
  tickAt(1)
  tickAt(2)
  assert.deepEqual(
    listRuns(store, assert.fail).map(({ status }) => status),
    ['skipped', 'running'],
  )
  finish({ status: 'ok' })
  await at(2.5)
  assert.deepEqual(records(), ['1 schedule ok', '2 schedule skipped'])
})

test('a run whose process died reads as interrupted, and is reported once', async (t) => {
  const { store, job, at, restart, records, said } = scheduled(t, 'in 1m')
  await at(1)
  store.record({ ...[...store.runs(job.id)][0], status: 'running' })
  assert.equal(listRuns(store, assert.fail)[0].status, 'interrupted')
  assert.deepEqual(records(), ['1 schedule running'])
  restart()
  restart()
  await at(2)
  assert.deepEqual(records(), ['1 schedule interrupted'])
  assert.equal(said.length, 1)
  assert.deepEqual(listJobs(store, assert.fail), [])
})

test('failures back off, across a restart, and each is reported', async (t) => {
  const { at, restart, records, said } = scheduled(t, 'every 2m', () => Promise.reject(new Error('no model')))
  await at(2, 4, 6)
  restart()
  await at(8, 10)
  assert.deepEqual(
    records().map((line) => line.split(' ')[2]),
    ['failed', 'failed', 'skipped', 'skipped', 'failed'],
  )
  assert.deepEqual(said, ['no model', 'no model', 'no model'])
})

test('a slot that cannot be recorded does not run until it can', async (t) => {
  let runs = 0
  const { store, at, records, said } = scheduled(t, 'in 1m', async () => ({ status: 'ok', reason: `run ${++runs}` }))
  writeFileSync(join(store.folder, 'runs'), '')
  await at(1)
  assert.equal(runs, 0)
  assert.match(said.join(), /could not be recorded/)
  rmSync(join(store.folder, 'runs'))
  await at(2)
  assert.deepEqual(records(), ['1 schedule ok'])
})

test('a damaged or newer job is named, and the others go on', async (t) => {
  const { store, at, restart, records, said } = scheduled(t, 'in 1m')
  writeFileSync(join(store.jobsFolder, 'bad.json'), '{')
  writeFileSync(join(store.jobsFolder, 'new.json'), '{"version":2}')
  restart()
  await at(1)
  assert.deepEqual(records(), ['1 schedule ok'])
  assert.match(said.join('\n'), /bad\.json is damaged.*Upgrade tackle/s)
})

test('tries by hand that fail do not cost a job its slot', async (t) => {
  const { store, job, at, records } = scheduled(t, 'in 3m')
  for (const slot of [START + MINUTE, START + 2 * MINUTE]) {
    store.record({ job: job.id, trigger: 'manual', slot, claimedAt: slot, status: 'failed' })
  }
  await at(3)
  assert.equal(records().at(-1), '3 schedule ok')
})

test('many skips do not push out the run that they wait for', (t) => {
  const { store, job, records } = scheduled(t, 'every 1m')
  for (let minutes = 1; minutes <= 102; minutes++) {
    const slot = START + minutes * MINUTE
    const status = minutes === 1 ? 'running' : 'skipped'
    store.record({ job: job.id, trigger: 'schedule', slot, claimedAt: slot, status })
  }
  assert.deepEqual(records().slice(0, 2), ['1 schedule running', '3 schedule skipped'])
})
