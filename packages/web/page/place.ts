import { useLayoutEffect, useRef } from 'preact/hooks'

/**
 * For a button that shows more. Call what it returns with an element beside the button: once `shown` has
 * changed, that element is where it was on the screen, and has the focus that the button had.
 */
export function useKeptPlace(shown: unknown): (anchor: Element | null | undefined) => void {
  const kept = useRef<{ anchor: HTMLElement; top: number }>(null)
  useLayoutEffect(() => {
    if (!kept.current) return
    const { anchor, top } = kept.current
    kept.current = null
    if (anchor.tabIndex < 0) anchor.tabIndex = -1
    anchor.focus({ preventScroll: true })
    for (let frame = anchor.parentElement; frame; frame = frame.parentElement) {
      frame.scrollTop += anchor.getBoundingClientRect().top - top
    }
  }, [shown])
  return (anchor) => {
    if (anchor instanceof HTMLElement) kept.current = { anchor, top: anchor.getBoundingClientRect().top }
  }
}
