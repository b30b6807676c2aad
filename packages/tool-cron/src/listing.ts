import { messageOf } from '@tackle/plumbing'
import { slotAfter } from './schedule.ts'
import type { Job, JobStore, Run } from './store.ts'

export interface ListedJob extends Pick<Job, 'id' | 'when' | 'tz' | 'prompt' | 'to'> {
  /** The first slot that has no record yet. It lies in the past while no server runs. */
  next: string
}

export interface ListedRun extends Pick<Run, 'job' | 'status' | 'trigger' | 'reason' | 'sessionId'> {
  slot: string
  startedAt: string
}

type Warn = (text: string) => void

/** The jobs with a slot to come, soonest first. Reading changes nothing. */
export function listJobs(store: JobStore, warn: Warn): ListedJob[] {
  const listed = eachReadable(store.ids(), warn, (id) => {
    const job = store.find(id)
    const next = job && slotAfter(job.schedule, store.coveredUntil(job))
    if (!job || next === undefined) return []
    return [{ id, when: job.when, tz: job.tz, prompt: job.prompt, to: job.to, next: isoOf(next) }]
  })
  return listed.sort((a, b) => a.next.localeCompare(b.next))
}

/** The runs of one job or of all, newest first. */
export function listRuns(store: JobStore, warn: Warn, only?: string): ListedRun[] {
  const ids = store.idsWithRuns().filter((id) => only === undefined || id === only)
  if (only !== undefined && ids.length === 0) store.get(only)
  const listed = eachReadable(ids, warn, (job) => {
    const isRunning = store.isRunning(job)
    return [...store.runs(job)].map(({ status, trigger, reason, sessionId, slot, claimedAt }): ListedRun => {
      const shown = status === 'running' && !isRunning ? 'interrupted' : status
      return { job, status: shown, trigger, reason, sessionId, slot: isoOf(slot), startedAt: isoOf(claimedAt) }
    })
  })
  return listed.sort((a, b) => b.startedAt.localeCompare(a.startedAt))
}

/** One damaged file must not hide the other jobs. */
export function eachReadable<T>(ids: string[], warn: Warn, read: (id: string) => T[]): T[] {
  return ids.flatMap((id) => {
    try {
      return read(id)
    } catch (error) {
      warn(`The job ${id} is left out: ${messageOf(error)}`)
      return []
    }
  })
}

function isoOf(time: number): string {
  return new Date(time).toISOString()
}
