import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Icon } from '../icon.tsx'
import { words } from '../words/chat.ts'

const NEAR_END_PIXELS = 24

/** Follows its content as it grows, until the user scrolls up or opens something. A new `jumps` goes to the end. */
export function Scroller({ jumps, children }: { jumps: number; children: ComponentChildren }) {
  const frame = useRef<HTMLDivElement>(null)
  const position = useRef({ follows: true, top: 0 }).current
  const [isAway, setAway] = useState(false)

  function settle() {
    const element = frame.current
    if (!element) return
    if (position.follows) element.scrollTop = element.scrollHeight
    position.top = element.scrollTop
    position.follows = isNearEnd(element)
    setAway(!position.follows)
  }

  function jump() {
    position.follows = true
    settle()
  }

  function onScroll({ currentTarget }: { currentTarget: HTMLElement }) {
    if (currentTarget.scrollTop < position.top - 1) position.follows = false
    settle()
  }

  function onClick({ target }: Event) {
    if (target instanceof Element && target.closest('.fold-summary, .earlier, .more')) position.follows = false
  }

  useLayoutEffect(jump, [jumps])
  useLayoutEffect(() => {
    const observer = new ResizeObserver(settle)
    for (const element of [frame.current, frame.current?.firstElementChild]) if (element) observer.observe(element)
    return () => observer.disconnect()
  }, [])

  return (
    <div class="scroller">
      <div class="page" ref={frame} onScroll={onScroll} onClickCapture={onClick}>
        <div class="column">{children}</div>
      </div>
      {isAway && (
        <button type="button" class="round to-end" aria-label={words.toEnd} onClick={jump}>
          <Icon name="down" />
        </button>
      )}
    </div>
  )
}

function isNearEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean {
  return scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS
}
