import { useState } from 'preact/hooks'

/** State that outlives a reload of the page, and ends with the tab. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const key = `tackle.tools.${name}`
  const [value, setValue] = useState<T>(() => JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? initial)
  function keep(next: T) {
    setValue(next)
    try {
      sessionStorage.setItem(key, JSON.stringify(next))
    } catch {
      // It is too large to keep, and still stays on the screen.
    }
  }
  return [value, keep]
}
