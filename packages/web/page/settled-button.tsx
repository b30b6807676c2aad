import type { ButtonHTMLAttributes } from 'preact'
import { useEffect, useState } from 'preact/hooks'

/** Longer than a double click, and than it takes to notice that something else is under the pointer. */
const SETTLE_MS = 600

interface SettledButtonProps extends Omit<ButtonHTMLAttributes, 'onClick'> {
  onClick(): void
}

/** A button that takes no click meant for what was there before: none at first, and never the second of two. */
export function SettledButton({ onClick, ...attributes }: SettledButtonProps) {
  const [isSettled, setSettled] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS)
    return () => clearTimeout(timer)
  }, [])
  return (
    <button
      type="button"
      {...attributes}
      aria-disabled={!isSettled}
      onClick={({ detail: clicks }) => isSettled && clicks <= 1 && onClick()}
    />
  )
}
