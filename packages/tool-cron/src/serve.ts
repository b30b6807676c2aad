import { once } from 'node:events'
import { statSync, watch } from 'node:fs'
import { messageOf } from '@tackle/plumbing'
import type { Worker } from './claim.ts'
import { eachReadable } from './listing.ts'
import { slotAfter } from './schedule.ts'
import { Scheduler } from './scheduler.ts'
import type { JobStore } from './store.ts'

/** A timer knows nothing of a changed clock or a machine that slept. */
const MAX_SLEEP_MS = 30_000
const KEEP_ENDED_JOBS_MS = 30 * 86_400_000

/** Runs a folder's jobs until `signal` aborts. */
export async function serveJobs(store: JobStore, worker: Worker, warn: (text: string) => void, signal: AbortSignal) {
  const lock = store.lockServer()
  if ('owner' in lock) throw new Error(`This folder's jobs are already served by ${lock.owner}. Stop that first.`)
  const scheduler = new Scheduler({ store, worker, warn, signal, now: Date.now, onRunEnd: () => wakeIn(0) })
  let timer: NodeJS.Timeout | undefined
  let listedAt: number | undefined

  function wakeIn(ms: number): void {
    clearTimeout(timer)
    if (!signal.aborted) timer = setTimeout(wake, Math.min(ms, MAX_SLEEP_MS))
  }

  function wake(): void {
    let dueAt = Infinity
    try {
      // Some file systems send no events.
      const changedAt = statSync(store.jobsFolder).mtimeMs
      if (changedAt !== listedAt) scheduler.refresh()
      listedAt = changedAt
      dueAt = scheduler.tick()
    } catch (error) {
      warn(`The jobs cannot be read: ${messageOf(error)}`)
    }
    wakeIn(dueAt - Date.now())
  }

  function watchJobs(): void {
    const doWithout = (error: unknown) => warn(`A new job may start up to 30 s late: ${messageOf(error)}`)
    try {
      watch(store.jobsFolder, { signal }, () => {
        listedAt = undefined
        wakeIn(0)
      }).on('error', doWithout)
    } catch (error) {
      // An editor may have used up the system's watchers.
      doWithout(error)
    }
  }

  try {
    watchJobs()
    forgetEndedJobs(store, warn)
    wake()
    if (!signal.aborted) await once(signal, 'abort')
    clearTimeout(timer)
    await scheduler.idle()
  } finally {
    lock.release()
  }
}

function forgetEndedJobs(store: JobStore, warn: (text: string) => void): void {
  const ended = eachReadable(store.idsWithRuns(), warn, (id) => {
    const [last] = store.runs(id)
    if (!last || Date.now() - last.claimedAt < KEEP_ENDED_JOBS_MS) return []
    const job = store.find(id)
    return job && slotAfter(job.schedule, store.coveredUntil(job)) !== undefined ? [] : [id]
  })
  for (const id of ended) store.forget(id)
}
