const MAX_PARALLEL_CALLS = 8

/** Starts calls in order: adjacent concurrency-safe ones together, any other alone. */
export class CallQueue {
  private readonly running = new Set<Promise<unknown>>()
  private admitted: Promise<unknown> = Promise.resolve()
  private lastWasSafe = false

  run<T>(isSafe: Promise<boolean>, task: () => Promise<T>): Promise<T> {
    // Wrapped, so that admitting the next call does not wait for this one's result.
    const started = this.admitted.then(async () => {
      const safe = await isSafe
      const limit = safe && this.lastWasSafe ? MAX_PARALLEL_CALLS : 1
      while (this.running.size >= limit) await Promise.race(this.running)
      this.lastWasSafe = safe
      const result = task()
      const leave = () => this.running.delete(settled)
      const settled: Promise<unknown> = result.then(leave, leave)
      this.running.add(settled)
      return { result }
    })
    this.admitted = started
    return started.then(({ result }) => result)
  }

  /** Resolves when every call queued so far has ended. */
  async idle(): Promise<void> {
    await this.admitted
    await Promise.all(this.running)
  }
}
