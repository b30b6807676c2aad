import type { ComponentChildren } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { Block } from '../src/protocol.ts'
import { sentence } from './format.ts'
import { Icon } from './icon.tsx'
import { useKeptPlace } from './place.ts'
import { words } from './words/common.ts'

const COPIED_MS = 1500

export function Problem({ text }: { text: string | undefined }) {
  if (!text) return null
  return (
    <div class="callout problem" role="alert">
      <Icon name="alert" />
      <p>{sentence(text)}</p>
    </div>
  )
}

export function Warning({ children }: { children: ComponentChildren }) {
  return (
    <div class="callout warning" role="status">
      <Icon name="alert" />
      {children}
    </div>
  )
}

/** What an action has to say, until it is dismissed. */
export function Output({ blocks, onDismiss }: { blocks: Block[]; onDismiss(): void }) {
  if (blocks.length === 0) return null
  return (
    <div class="callout output" role="status">
      <div class="blocks">{blocks.map(drawBlock)}</div>
      <button type="button" class="quiet" aria-label={words.dismiss} onClick={onDismiss}>
        <Icon name="cross" />
      </button>
    </div>
  )
}

function drawBlock(block: Block) {
  if (typeof block === 'string') return <p>{block}</p>
  return <dl class="facts">{block.map(([term, meaning]) => [<dt>{term}</dt>, <dd>{meaning}</dd>])}</dl>
}

interface FoldProps {
  summary: ComponentChildren
  /** How it is until the user opens or closes it. */
  startsOpen?: boolean
  class?: string
  /** Called only while it is open, which keeps a long session cheap. */
  children(): ComponentChildren
}

export function Fold({ summary, startsOpen = false, class: name = '', children }: FoldProps) {
  const [chosen, setChosen] = useState<boolean>()
  const isOpen = chosen ?? startsOpen
  return (
    <div class={`fold ${name}`}>
      <button type="button" class="fold-summary" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
        {summary}
        <Icon name="chevron" />
      </button>
      {isOpen && <div class="fold-body">{children()}</div>}
    </div>
  )
}

export function CopyButton({ text }: { text: string }) {
  const [isCopied, setCopied] = useState(false)
  async function copy() {
    await navigator.clipboard.writeText(text)
    setCopied(true)
    setTimeout(() => setCopied(false), COPIED_MS)
  }
  return (
    <button
      type="button"
      class="quiet"
      aria-label={isCopied ? words.copied : words.copy}
      title={words.copy}
      onClick={copy}
    >
      <Icon name={isCopied ? 'check' : 'copy'} />
    </button>
  )
}

/** Draws the start of a long list, and the rest on request. */
export function Capped<T>(props: { items: T[]; limit: number; children(items: T[]): ComponentChildren }) {
  const { items, limit, children } = props
  const [showsAll, setShowsAll] = useState(false)
  const keepPlace = useKeptPlace(showsAll)
  const isCut = !showsAll && items.length > limit
  function showAll({ currentTarget }: { currentTarget: HTMLElement }) {
    keepPlace(currentTarget.previousElementSibling)
    setShowsAll(true)
  }
  return (
    <>
      {children(isCut ? items.slice(0, limit) : items)}
      {isCut && (
        <button type="button" class="more" onClick={showAll}>
          {words.showMore(items.length - limit)}
        </button>
      )}
    </>
  )
}

/** Whether the element that gets the ref has ever been on the screen, so that a long chat loads little. */
export function useHasBeenSeen<Seen extends Element>() {
  const element = useRef<Seen>(null)
  const [hasBeenSeen, setSeen] = useState(false)
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setSeen(true)
    })
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [])
  return [element, hasBeenSeen] as const
}

/** Safari ends a composition before the Enter that confirmed it, and marks that key only by this code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229
}
