// Node fires a longer timer at once.
const MAX_TIMER_MS = 2 ** 31 - 1

interface Countdown {
  remainingMs: number
  startedAt: number
  timer?: NodeJS.Timeout
  expire(): void
}

/** The timeouts of an agent's running calls. They stand still while the user is being asked. */
export class Clock {
  private readonly countdowns = new Set<Countdown>()
  private pauses = 0

  /** Returns a function that cancels the countdown. */
  start(ms: number, expire: () => void): () => void {
    const countdown: Countdown = { remainingMs: Math.min(ms, MAX_TIMER_MS), startedAt: 0, expire }
    this.countdowns.add(countdown)
    if (this.pauses === 0) run(countdown)
    return () => {
      clearTimeout(countdown.timer)
      this.countdowns.delete(countdown)
    }
  }

  /** Returns a function that ends the pause. */
  pause(): () => void {
    if (this.pauses++ === 0) {
      for (const countdown of this.countdowns) {
        clearTimeout(countdown.timer)
        countdown.remainingMs -= performance.now() - countdown.startedAt
      }
    }
    return () => {
      if (--this.pauses === 0) this.countdowns.forEach(run)
    }
  }
}

function run(countdown: Countdown): void {
  countdown.startedAt = performance.now()
  countdown.timer = setTimeout(countdown.expire, Math.max(0, countdown.remainingMs))
}
