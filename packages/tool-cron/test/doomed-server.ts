// Serves the jobs at a fixed time, and kills itself just before its nth change to the disk.

import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { Scheduler } from '../src/scheduler.ts'
import { JobStore } from '../src/store.ts'

const { home, cwd, now, changes } = JSON.parse(process.argv[2])
let left = changes ?? Infinity
for (const name of ['writeFileSync', 'renameSync', 'rmSync', 'mkdirSync']) {
  const original = fs[name]
  fs[name] = (...args) => {
    if (left-- === 0) process.kill(process.pid, 'SIGKILL')
    // A kill loses nothing that the system has been handed, so waiting for the disk would only slow the test.
    return name === 'writeFileSync' ? original(args[0], args[1], { ...args[2], flush: false }) : original(...args)
  }
}
syncBuiltinESMExports()

const store = new JobStore({ home, cwd })
const worker = {
  async run(job, onSession) {
    const [claim] = store.runs(job.id)
    fs.writeSync(1, `${job.id} ${claim.slot}\n`)
    onSession('session')
    return { status: 'ok' }
  },
  async report() {},
}
const signal = new AbortController().signal
const scheduler = new Scheduler({
  store,
  worker,
  signal,
  now: () => now,
  warn: console.error,
  onRunEnd: () => scheduler.tick(),
})
scheduler.refresh()
scheduler.tick()
await scheduler.idle()
