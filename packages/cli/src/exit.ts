export const EXIT = { done: 0, failed: 1, usage: 2, interrupted: 130 } as const

/** The real one: `process.exit` is replaced, so that a plugin cannot end the process. */
export const endProcess: (code: number) => never = process.exit.bind(process)

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Runs `work` with a signal that Ctrl-C or a request to end aborts. A second one ends the process at once. */
export async function interruptible(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController()
  const interrupt = () => (controller.signal.aborted ? endProcess(EXIT.interrupted) : controller.abort())
  for (const name of SIGNALS) process.on(name, interrupt)
  try {
    const code = await work(controller.signal)
    return controller.signal.aborted ? EXIT.interrupted : code
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt)
  }
}
