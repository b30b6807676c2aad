import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ToolError } from '@tackle/host'
import { lockOwner, makePrivateFolder, readStore, storeKey, tryLock, writeStore } from '@tackle/plumbing'
import * as z from 'zod'
import { Schedule } from './schedule.ts'

const VERSION = 1
/** For each job, of each kind of record. */
const KEPT_RUNS = 100

const Job = z.object({
  id: z.string(),
  when: z.string(),
  tz: z.string(),
  schedule: Schedule,
  prompt: z.string(),
  to: z.string().optional(),
  createdAt: z.number(),
  /** The creator's limits, which bind each run. */
  settings: z.object({
    preset: z.string(),
    policy: z.string().optional(),
    agent: z.string().optional(),
    confine: z.boolean().optional(),
  }),
})

const Run = z.object({
  job: z.string(),
  trigger: z.enum(['schedule', 'catch-up', 'manual']),
  /** The record stands for every slot of the job from `slot` to `claimedAt`. */
  slot: z.number(),
  claimedAt: z.number(),
  status: z.enum(['running', 'ok', 'failed', 'interrupted', 'skipped']),
  reason: z.string().optional(),
  sessionId: z.string().optional(),
  endedAt: z.number().optional(),
})

export type Job = z.output<typeof Job>
export type Run = z.output<typeof Run>

/**
 * A working folder's jobs and their runs, a file to each. A job's file never changes and a run's has one writer, so
 * that no process can undo another's write.
 */
export class JobStore {
  readonly folder: string
  readonly jobsFolder: string

  constructor({ home, cwd }: { home: string; cwd: string }) {
    this.folder = join(home, 'cron', storeKey(cwd))
    this.jobsFolder = join(this.folder, 'jobs')
  }

  add(fields: Omit<Job, 'id'>): Job {
    const job = { id: randomBytes(4).toString('hex'), ...fields }
    writeStore(this.fileOf(job.id), VERSION, job)
    return job
  }

  ids(): string[] {
    return namesIn(this.jobsFolder).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])
  }

  find(id: string): Job | undefined {
    return /^\w+$/.test(id) ? readStore(this.fileOf(id), VERSION, Job) : undefined
  }

  get(id: string): Job {
    const job = this.find(id)
    if (!job) throw noSuchJob(id)
    return job
  }

  /** Its runs stay on record. A damaged job can be removed too. */
  remove(id: string): void {
    if (!this.ids().includes(id)) throw noSuchJob(id)
    rmSync(this.fileOf(id))
  }

  /** Removes a job with all trace of it. */
  forget(id: string): void {
    rmSync(this.fileOf(id), { force: true })
    rmSync(this.runsFolder(id), { recursive: true, force: true })
  }

  /** The jobs that have run, removed ones too. */
  idsWithRuns(): string[] {
    return namesIn(join(this.folder, 'runs'))
  }

  /** Newest first, read only as far as the caller iterates. */
  *runs(id: string): Generator<Run> {
    for (const name of this.runNames(id).reverse()) {
      const run = readStore(join(this.runsFolder(id), name), VERSION, Run)
      if (run) yield run
    }
  }

  /** The time up to which each slot of the job has its record. */
  coveredUntil(job: Job): number {
    for (const run of this.runs(job.id)) if (run.trigger !== 'manual') return run.claimedAt
    return job.createdAt
  }

  record(run: Run): void {
    const suffix = `.${kindOf(run)}.json`
    const folder = this.runsFolder(run.job)
    writeStore(join(folder, `${String(run.slot).padStart(15, '0')}${suffix}`), VERSION, run)
    const alike = this.runNames(run.job).filter((name) => name.endsWith(suffix))
    for (const name of alike.slice(0, -KEPT_RUNS)) rmSync(join(folder, name), { force: true })
  }

  /** Held for as long as the job runs, so that "running" cannot outlive its process. */
  lockJob(id: string) {
    return tryLock(makePrivateFolder(this.runsFolder(id)))
  }

  isRunning(id: string): boolean {
    return lockOwner(this.runsFolder(id)) !== undefined
  }

  lockServer() {
    return tryLock(makePrivateFolder(this.jobsFolder))
  }

  isServed(): boolean {
    return lockOwner(this.jobsFolder) !== undefined
  }

  private runNames(id: string): string[] {
    return namesIn(this.runsFolder(id))
      .filter((name) => name.endsWith('.json'))
      .sort()
  }

  private fileOf(id: string): string {
    return join(this.jobsFolder, `${id}.json`)
  }

  private runsFolder(id: string): string {
    return join(this.folder, 'runs', id)
  }
}

/** Skips are counted apart, or a frequent job's would push out the run that they wait for. */
function kindOf({ trigger, status }: Run): string {
  if (trigger === 'manual') return 'manual'
  return status === 'skipped' ? 'skip' : 'slot'
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : []
}

function noSuchJob(id: string): ToolError {
  return new ToolError('invalid_arguments', `this folder has no job "${id}". List the jobs to see their ids.`)
}
