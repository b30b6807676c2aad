/** Whatever cleans up afterwards: the `t` of a node:test test, or of `smoke`. */
export interface Scope {
  after(cleanUp: () => unknown): void
}

const cleanUps = new WeakMap<Scope, (() => unknown)[]>()

/** Runs `cleanUp` when the scope ends, before those registered earlier, so that an agent closes before its folder goes. */
export function defer(t: Scope, cleanUp: () => unknown): void {
  const stack = cleanUps.get(t) ?? []
  if (!cleanUps.has(t)) {
    cleanUps.set(t, stack)
    t.after(async () => {
      for (const step of stack.reverse()) await step()
    })
  }
  stack.push(cleanUp)
}

/** Runs a smoke script: cleans up after `work`, and exits non-zero with the message if it throws. */
export async function smoke(work: (t: Scope) => unknown): Promise<void> {
  const afterwards: (() => unknown)[] = []
  try {
    await work({ after: (cleanUp) => void afterwards.push(cleanUp) })
  } catch (error) {
    console.error(`Failed: ${error instanceof Error ? error.message : error}`)
    process.exitCode = 1
  } finally {
    for (const cleanUp of afterwards) await cleanUp()
  }
}
