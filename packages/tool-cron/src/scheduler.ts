import { messageOf } from '@tackle/plumbing'
import { claimAndRun, type RunParts, reportInterrupted } from './claim.ts'
import { eachReadable } from './listing.ts'
import { localTime, slotAfter } from './schedule.ts'
import type { Job, Run } from './store.ts'

const MAX_RUNS_AT_ONCE = 4
/** The pause after one failure, two in a row, and so on. */
const BACKOFF_MINUTES = [1, 5, 15, 60]
/** A run that starts later than this is a catch-up. */
const LATE_MS = 60_000
const RETRY_WRITE_MS = 60_000

interface Entry {
  job: Job
  /** The first slot with no record. */
  next: number | undefined
  notBefore: number
}

interface SchedulerParts extends RunParts {
  warn(text: string): void
  onRunEnd(): void
}

/** Gives each due slot exactly one record. It sets no timer: its owner calls `tick`. */
export class Scheduler {
  /** A damaged job is here with no entry, so that it is warned of once. */
  private readonly entries = new Map<string, Entry | undefined>()
  private readonly running = new Map<string, Promise<void>>()
  private readonly reports: Promise<void>[] = []
  private readonly parts: SchedulerParts

  constructor(parts: SchedulerParts) {
    this.parts = parts
  }

  /** Takes in the jobs that were added or removed. */
  refresh(): void {
    const { store, warn } = this.parts
    const ids = new Set(store.ids())
    for (const id of this.entries.keys()) if (!ids.has(id)) this.entries.delete(id)
    for (const id of ids) {
      if (this.entries.has(id)) continue
      this.entries.set(id, eachReadable([id], warn, () => this.load(id))[0])
    }
  }

  /** Starts or skips what is due, and gives the time at which more will be. */
  tick(): number {
    const now = this.parts.now()
    const waiting = [...this.entries.values()].flatMap((entry) => (entry?.next === undefined ? [] : entry))
    const dueAt = ({ next = Infinity, notBefore }: Entry) => Math.max(next, notBefore)
    for (const entry of waiting.filter((one) => dueAt(one) <= now).sort((a, b) => dueAt(a) - dueAt(b))) {
      try {
        this.takeSlot(entry, now)
      } catch (error) {
        this.putOff(entry, error)
      }
    }
    // A slot that is still due waits for a run to end.
    return waiting.map(dueAt).reduce((first, time) => (time > now ? Math.min(first, time) : first), Infinity)
  }

  async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running.values())
    await Promise.all(this.reports.splice(0))
  }

  private load(id: string): Entry[] {
    const { store, now, warn } = this.parts
    const job = store.find(id)
    if (!job) return []
    const covered = store.coveredUntil(job)
    if (covered > now() + LATE_MS) {
      const advice = 'No slot runs twice, so it waits until then. To start afresh, remove it and add it again.'
      warn(`The clock has been set back: the job ${id} has run up to ${localTime(covered, job.tz)}. ${advice}`)
    }
    this.reports.push(reportInterrupted(job, this.parts).catch((error) => warn(messageOf(error))))
    return [{ job, next: slotAfter(job.schedule, covered), notBefore: 0 }]
  }

  private takeSlot(entry: Entry, now: number): void {
    const { job, next: slot = now } = entry
    const { store } = this.parts
    if (!this.running.has(job.id) && this.running.size >= MAX_RUNS_AT_ONCE) return
    if (!store.find(job.id)) return void this.entries.delete(job.id)

    const hasMissed = (slotAfter(job.schedule, slot) ?? Infinity) <= now || now - slot > LATE_MS
    const claim = { slot, claimedAt: now, trigger: hasMissed ? 'catch-up' : 'schedule' } as const
    const reason = this.running.has(job.id) ? 'The run before it was still going.' : this.backoff(job, now)
    if (reason) store.record({ job: job.id, ...claim, status: 'skipped', reason })
    else {
      const run = claimAndRun(job, claim, this.parts).then(
        () => {},
        (error) => this.putOff(entry, error),
      )
      const ended = run.finally(() => {
        this.running.delete(job.id)
        this.parts.onRunEnd()
      })
      this.running.set(job.id, ended)
    }
    entry.next = slotAfter(job.schedule, now)
  }

  private backoff(job: Job, now: number): string | undefined {
    const failures: Run[] = []
    for (const run of this.parts.store.runs(job.id)) {
      if (run.status !== 'failed' && run.status !== 'skipped') break
      // A try by hand may fail for reasons of its own, such as a shell that lacks the model's key.
      if (run.status === 'failed' && run.trigger !== 'manual') failures.push(run)
      if (failures.length === BACKOFF_MINUTES.length) break
    }
    const until = (failures[0]?.claimedAt ?? 0) + (BACKOFF_MINUTES[failures.length - 1] ?? 0) * 60_000
    return until > now ? `It keeps failing, and is paused until ${localTime(until, job.tz)}.` : undefined
  }

  /** The store cannot be written. Whatever it lacks a record of is still due. */
  private putOff(entry: Entry, error: unknown): void {
    const { store, now, warn, worker } = this.parts
    const problem = `its run could not be recorded: ${messageOf(error)}`
    warn(`The job ${entry.job.id} is put off for a minute, since ${problem}`)
    if (entry.notBefore === 0) this.reports.push(worker.report(entry.job, problem))
    entry.notBefore = now() + RETRY_WRITE_MS
    const [covered] = eachReadable([entry.job.id], warn, () => [store.coveredUntil(entry.job)])
    entry.next = covered === undefined ? undefined : slotAfter(entry.job.schedule, covered)
  }
}
