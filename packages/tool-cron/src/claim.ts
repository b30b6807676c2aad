import { messageOf } from '@tackle/plumbing'
import type { Job, JobStore, Run } from './store.ts'

export type Outcome = Pick<Run, 'status' | 'reason'>

/** What a job's runs do in the world. */
export interface Worker {
  /** Runs the prompt, and delivers its answer or its failure. */
  run(job: Job, onSession: (id: string) => void, signal: AbortSignal): Promise<Outcome>
  /** Tells the job's destination of a failure that its own session could not report. */
  report(job: Job, problem: string): Promise<void>
}

export interface RunParts {
  store: JobStore
  worker: Worker
  now(): number
  signal: AbortSignal
}

const INTERRUPTED = 'tackle stopped while it ran. It is not run again, since it may have done part of its work.'

/** Records a slot on disk and only then runs it, so that no crash can make it run twice. */
export async function claimAndRun(
  job: Job,
  slot: Pick<Run, 'slot' | 'claimedAt' | 'trigger'>,
  parts: RunParts,
): Promise<Run> {
  const { store, worker, signal } = parts
  let run: Run = { job: job.id, ...slot, status: 'running' }
  const update = (changes: Partial<Run>) => {
    run = { ...run, ...changes }
    store.record(run)
    return run
  }

  const lock = store.lockJob(job.id)
  if ('owner' in lock)
    return update({ status: 'skipped', reason: `The run before it was still going, in ${lock.owner}.` })
  try {
    const wasInterrupted = closeInterrupted(job, store)
    store.record(run)
    if (wasInterrupted) await worker.report(job, INTERRUPTED)
    const outcome = await worker
      .run(job, (sessionId) => update({ sessionId }), signal)
      .catch(async (error): Promise<Outcome> => {
        if (!signal.aborted) await worker.report(job, messageOf(error))
        return { status: 'failed', reason: messageOf(error) }
      })
    // Left as it is, the record is found and reported at the next start.
    if (signal.aborted && outcome.status !== 'ok') return { ...run, status: 'interrupted', reason: INTERRUPTED }
    return update({ ...outcome, endedAt: parts.now() })
  } finally {
    lock.release()
  }
}

/** Closes and reports a run that a dead process left open. */
export async function reportInterrupted(job: Job, { store, worker }: RunParts): Promise<void> {
  if (!openRun(job, store)) return
  const lock = store.lockJob(job.id)
  if ('owner' in lock) return
  let wasInterrupted: boolean
  try {
    wasInterrupted = closeInterrupted(job, store)
  } finally {
    lock.release()
  }
  if (wasInterrupted) await worker.report(job, INTERRUPTED)
}

/** Only the holder of the job's lock may call this. */
function closeInterrupted(job: Job, store: JobStore): boolean {
  const run = openRun(job, store)
  if (run) store.record({ ...run, status: 'interrupted', reason: INTERRUPTED })
  return run !== undefined
}

function openRun(job: Job, store: JobStore): Run | undefined {
  for (const run of store.runs(job.id)) {
    if (run.status === 'running') return run
    // A catch-up's slot may be older than a run by hand that came before it.
    if (run.status !== 'skipped' && run.trigger !== 'manual') return undefined
  }
  return undefined
}
