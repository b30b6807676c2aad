// Node fires a longer timer at once.
const MAX_TIMER_MS = 2 ** 31 - 1

interface Countdown {
  deadline: number
  timer?: NodeJS.Timeout
  expire(): void
}

/** The time of an agent's calls, for their timeouts and durations. It stands still while the user is being asked. */
export class Clock {
  private readonly countdowns = new Set<Countdown>()
  private pauses = 0
  private pausedAt = 0
  private pausedMs = 0

  now(): number {
    return (this.pauses > 0 ? this.pausedAt : performance.now()) - this.pausedMs
  }

  /** Returns a function that cancels the countdown. */
  start(ms: number, expire: () => void): () => void {
    const countdown: Countdown = { deadline: this.now() + ms, expire }
    this.countdowns.add(countdown)
    if (this.pauses === 0) this.run(countdown)
    return () => {
      clearTimeout(countdown.timer)
      this.countdowns.delete(countdown)
    }
  }

  /** Returns a function that ends the pause. */
  pause(): () => void {
    if (this.pauses++ === 0) this.pausedAt = performance.now()
    for (const { timer } of this.countdowns) clearTimeout(timer)
    return () => {
      if (--this.pauses > 0) return
      this.pausedMs += performance.now() - this.pausedAt
      for (const countdown of this.countdowns) this.run(countdown)
    }
  }

  private run(countdown: Countdown): void {
    const remainingMs = Math.max(0, countdown.deadline - this.now())
    countdown.timer = setTimeout(countdown.expire, Math.min(remainingMs, MAX_TIMER_MS))
  }
}
