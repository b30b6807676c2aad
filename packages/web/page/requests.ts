import { useEffect, useRef, useState } from 'preact/hooks'

function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown))
}

/** Loads again whenever `inputs` change. The last value stays until the next has come. */
export function useLoaded<T>(start: () => Promise<T>, inputs: unknown[]): { value?: T; error?: Error } {
  const [state, setState] = useState<{ value?: T; error?: Error }>({})
  const loads = useRef({ begun: 0, shown: 0 }).current
  useEffect(() => {
    const load = ++loads.begun
    start().then(
      (value) => {
        // One that is overtaken still counts, or a server slower than the polling would never be heard.
        if (load < loads.shown) return
        loads.shown = load
        setState({ value })
      },
      (thrown) => {
        if (load !== loads.begun) return
        loads.shown = load
        setState((last) => ({ ...last, error: asError(thrown) }))
      },
    )
  }, inputs)
  return state
}

/** Runs what the user asked for, and keeps its failure to show. `attempt` resolves to whether it worked. */
export function useAttempt() {
  const [error, setError] = useState<Error>()
  const [isPending, setPending] = useState(false)
  async function attempt(work: () => Promise<unknown>): Promise<boolean> {
    setError(undefined)
    setPending(true)
    try {
      await work()
      return true
    } catch (thrown) {
      setError(asError(thrown))
      return false
    } finally {
      setPending(false)
    }
  }
  return { attempt, error, isPending, clearError: () => setError(undefined) }
}
