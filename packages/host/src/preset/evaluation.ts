import { setImmediate } from 'node:timers/promises'

/**
 * One run of a module's top level, ordered among the others as Node orders them: its imports start one after another,
 * and its body waits for all of them but those that are waiting for it. No wait closes a circle, so none can deadlock.
 */
export class Evaluation {
  /** Settles when the body has ended. */
  readonly finished: Promise<void>
  /** Settles when the body has ended or is held up by a top-level await, so that the next import may start. */
  private readonly started: Promise<void>
  private readonly awaited = new Set<Evaluation>()
  private phase: 'imports' | 'body' | 'finished' = 'imports'
  private endImports = () => {}

  /** `run` is called a moment later, so that a module which imports this one back already finds it. */
  constructor(run: () => unknown) {
    this.finished = Promise.resolve()
      .then(run)
      .then(() => {
        this.phase = 'finished'
        this.awaited.clear()
      })
    const imported = new Promise<void>((resolve) => (this.endImports = resolve))
    this.started = Promise.race([this.finished, imported.then(() => setImmediate())])
    // Whoever imports the module gets its error from `finished`.
    this.started.catch(() => {})
  }

  /** Resolves when an import of `other` may give its exports to this module. */
  async import(other: Evaluation): Promise<void> {
    if (this.phase === 'finished') return other.finished
    if (other.waitsFor(this)) return
    this.awaited.add(other)
    return this.phase === 'imports' ? other.started : other.finished
  }

  /** Resolves when the body may run. */
  async afterImports(): Promise<void> {
    this.phase = 'body'
    this.endImports()
    await Promise.all([...this.awaited].map(({ finished }) => finished))
  }

  private waitsFor(goal: Evaluation): boolean {
    const reached = new Set<Evaluation>([this])
    for (const { awaited } of reached) for (const next of awaited) reached.add(next)
    return reached.has(goal)
  }
}
