import { type Context, createContext, Script } from 'node:vm'

let runner: { script: Script; context: Context } | undefined

/**
 * Runs synchronous work that may never end, such as a regex that backtracks. Gives false if it had to be stopped,
 * which can happen between any two of its steps.
 */
export function finishesWithin(milliseconds: number, work: () => void): boolean {
  runner ??= { script: new Script('work()'), context: createContext() }
  runner.context.work = work
  try {
    runner.script.runInContext(runner.context, { timeout: Math.max(1, Math.ceil(milliseconds)) })
    return true
  } catch (error) {
    // The error belongs to the other context, so it is no instance of this one's Error.
    const code = typeof error === 'object' && error !== null && 'code' in error && error.code
    if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false
    throw error
  } finally {
    runner.context.work = undefined
  }
}
